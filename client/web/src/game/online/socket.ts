/** A socket for the SDK at an address of the page's own making. The SDK's would trade the token a second time. */
export class Socket {
  onopen?: () => void;
  onmessage?: (message: { data: Uint8Array }) => void;
  onerror?: (error: unknown) => void;
  private readonly socket: WebSocket;

  constructor(url: URL, protocol: string) {
    // A session's rows are compressed already. A message's first byte then only says that it is not.
    url.searchParams.set("compression", "None");
    this.socket = new WebSocket(url, protocol);
    this.socket.binaryType = "arraybuffer";
    this.socket.onopen = () => this.onopen?.();
    this.socket.onclose = (event) => this.onerror?.(event);
    this.socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) =>
      this.onmessage?.({ data: new Uint8Array(data.slice(1)) });
  }

  send(message: Uint8Array): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(message);
  }

  close(): void {
    this.socket.close();
  }
}
