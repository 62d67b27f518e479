/** A WebSocket whose other end is played by a test. */
export class ScriptedSocket {
  /** The one that was made last. */
  static latest: ScriptedSocket;

  readonly url: string;
  readonly subprotocols: string[];
  readonly sent: Uint8Array[] = [];
  /** The code with which the client closed it. */
  closedWith: number | undefined;
  readyState = 1;
  binaryType = "blob";
  onopen?: () => void;
  onmessage?: (event: { data: unknown }) => void;
  onerror?: (event: object) => void;
  onclose?: (event: { code: number; reason: string }) => void;

  constructor(url: string, subprotocols: string[]) {
    this.url = url;
    this.subprotocols = subprotocols;
    ScriptedSocket.latest = this;
  }

  send(message: Uint8Array): void {
    this.sent.push(message);
  }

  close(code: number): void {
    if (code !== 1000 && (code < 3000 || code > 4999)) throw new Error(`A browser refuses to close with ${code}`);
    this.closedWith = code;
  }

  open(): void {
    this.onopen?.();
  }

  deliver(message: Uint8Array | string): void {
    if (this.binaryType !== "arraybuffer") throw new Error("A browser would deliver a Blob");
    this.onmessage?.({ data: typeof message === "string" ? message : Uint8Array.from(message).buffer });
  }

  end(code: number, reason = ""): void {
    this.onclose?.({ code, reason });
  }
}
