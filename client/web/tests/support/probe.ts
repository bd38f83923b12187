declare global {
  var probe: {
    /** The bytes of each GPU buffer that has not been deleted. */
    buffers: Map<WebGLBuffer, number>;
    memory?: WebAssembly.Memory;
    /** When the first message that changed a chunk came, since this was last cleared. */
    arrivedAt?: number;
    meshing: number;
    chunks: number;
  };
}

/** Runs in a page before its scripts. It counts what they do, and has the GPU, which is software here, draw nothing. */
export function installProbe() {
  globalThis.probe = { buffers: new Map(), meshing: 0, chunks: 0 };
  const after = (owner: object, name: string, hear: (result: never, ...args: never[]) => unknown) => {
    const apply = (original: () => never, self: unknown, args: never[]) => {
      const result = Reflect.apply(original, self, args) as never;
      hear(result, ...args);
      return result;
    };
    Reflect.set(owner, name, new Proxy(Reflect.get(owner, name) as () => never, { apply }));
  };

  const gl = WebGL2RenderingContext.prototype;
  for (const name of ["drawElements", "drawElementsInstanced", "drawArrays", "clear"] as const)
    gl[name] = () => undefined;
  const bound = new Map<number, WebGLBuffer>();
  after(gl, "bindBuffer", (_, target: number, buffer: WebGLBuffer) => bound.set(target, buffer));
  after(gl, "bufferData", (_, target: number, data: Uint8Array) =>
    probe.buffers.set(bound.get(target)!, data.byteLength),
  );
  after(gl, "deleteBuffer", (_, buffer: WebGLBuffer) => probe.buffers.delete(buffer));
  after(WebAssembly, "instantiate", (made: Promise<WebAssembly.Instance>) =>
    made.then(({ exports }) => (probe.memory = exports.memory as WebAssembly.Memory)),
  );
  // Other messages come too, so an edit's is the one after which a chunk goes to be meshed.
  let heardAt = 0;
  after(Worker.prototype, "postMessage", (_, { kind }: { kind?: string }) => {
    if (kind === "chunk") probe.arrivedAt ??= heardAt;
  });
  globalThis.WebSocket = class extends WebSocket {
    constructor(url: string | URL, protocol?: string | string[]) {
      super(url, protocol);
      this.addEventListener("message", () => (heardAt = performance.now()));
    }
  };
}
