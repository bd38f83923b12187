/**
 * A socket for the SDK that keeps compressed messages in order. The SDK's own lets a small message
 * overtake a large one that it is still unpacking, and a chunk's rows would then undo a later edit.
 */
export class OrderedSocket {
  onopen?: () => void;
  onmessage?: (message: { data: Uint8Array }) => void;
  onerror?: (error: unknown) => void;
  private readonly socket: WebSocket;
  private turn = Promise.resolve();

  constructor(url: URL, protocol: string) {
    url.searchParams.set("compression", "Gzip");
    this.socket = new WebSocket(url, protocol);
    this.socket.binaryType = "arraybuffer";
    this.socket.onopen = () => this.onopen?.();
    this.socket.onclose = (event) => this.onerror?.(event);
    this.socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>): void => {
      const unpacked = unpack(new Uint8Array(data));
      this.turn = this.turn.then(async () => this.onmessage?.({ data: await unpacked })).catch(() => this.close());
    };
  }

  send(message: Uint8Array): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(message);
  }

  close(): void {
    this.socket.close();
  }
}

/** A message's first byte says whether the rest is compressed. */
async function unpack(message: Uint8Array<ArrayBuffer>): Promise<Uint8Array> {
  if (message[0] === 0) return message.slice(1);
  const stream = new Response(message.subarray(1)).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
