import type { Dialer } from "./dial.js";

interface Message {
  TransactionUpdate?: { status: { Failed?: string }; reducer_call: { request_id: number } };
}

/**
 * Calls reducers that the page has no bindings for. It has a socket of its own, which speaks JSON
 * and opens at the first call. A proxy lets sockets through, and no calls over HTTP.
 */
export class Caller {
  private socket?: Promise<WebSocket>;
  private readonly answers = new Map<number, (refusal?: string) => void>();
  private lastId = 0;

  constructor(private readonly dialer: Dialer) {}

  async call(reducer: string, args: unknown[]): Promise<void> {
    const socket = await (this.socket ??= this.open()).catch(() => {
      this.socket = undefined;
      throw new Error("the server cannot be reached; try again shortly");
    });
    const request_id = ++this.lastId;
    socket.send(JSON.stringify({ CallReducer: { reducer, args: JSON.stringify(args), request_id, flags: 0 } }));
    const refusal = await new Promise<string | undefined>((answer) => this.answers.set(request_id, answer));
    this.answers.delete(request_id);
    if (refusal !== undefined) throw new Error(refusal);
  }

  close(): void {
    this.socket?.then((socket) => socket.close()).catch(() => undefined);
  }

  private async open(): Promise<WebSocket> {
    const url = await this.dialer.socketAddress();
    url.searchParams.delete("light");
    const socket = new WebSocket(url, "v1.json.spacetimedb");
    return new Promise((resolve, reject) => {
      socket.onmessage = ({ data }: MessageEvent<string>): void => {
        const update = (JSON.parse(data) as Message).TransactionUpdate;
        resolve(socket);
        if (!update) return;
        // A 1.2 host gives a refusal no id, but it answers in order.
        const [oldest = 0] = this.answers.keys();
        this.answers.get(update.reducer_call.request_id || oldest)?.(update.status.Failed);
      };
      socket.onclose = (): void => {
        this.socket = undefined;
        for (const answer of this.answers.values()) answer("the connection was lost; try again shortly");
        reject(new Error("the socket was refused"));
      };
    });
  }
}
