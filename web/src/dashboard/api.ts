const TOKEN_KEY = "tickwire-admin-token";
const PATIENCE_MS = 15_000;

/** The statuses that the page has a state for. `DOWN` stands for no answer at all. */
export const DOWN = 0;
export const UNAUTHORIZED = 401;
export const GONE = 404;
export const HUNG = 503;

export class Failure extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export type Query = Record<string, string | number | null>;

export function savedToken(): string | null {
  return sessionStorage.getItem(TOKEN_KEY);
}

export function saveToken(token: string): void {
  sessionStorage.setItem(TOKEN_KEY, token);
}

/** Leaves out what is null. */
export function encode(query: Query): string {
  const pairs = Object.entries(query).flatMap(([name, value]) => (value === null ? [] : [[name, `${value}`]]));
  return new URLSearchParams(pairs).toString();
}

export function pathOf(route: string, query: Query): string {
  return `${route}?${encode(query)}`;
}

/** Gives the body of a success, and otherwise rejects with a `Failure`. */
export async function request(method: "GET" | "POST", path: string): Promise<string> {
  const token = savedToken();
  try {
    const response = await fetch(`api/${path}`, {
      method,
      headers: token === null ? {} : { Authorization: `Bearer ${token}` },
      cache: "no-store",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const body = await response.text();
    if (!response.ok) throw new Failure(response.status, body.trim() || `The server answered ${response.status}.`);
    return body;
  } catch (error) {
    throw failureOf(error);
  }
}

export function failureOf(error: unknown): Failure {
  return error instanceof Failure ? error : new Failure(DOWN, "The server isn't answering.");
}
