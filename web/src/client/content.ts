// Copies and compares a field's value by what is in it.

/** Unlike `structuredClone`, it can copy a proxy. */
export function copy<T>(value: T): T {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(copy) as T;
  if (value instanceof Map) return new Map(copy([...value])) as T;
  if (value instanceof Uint8Array) return new Uint8Array(value) as T;
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, copy(each)])) as T;
}

export function isSame(a: unknown, b: unknown): boolean {
  const spell = (value: unknown) => JSON.stringify(value, (_, part) => (part instanceof Map ? [...part] : part));
  return spell(a) === spell(b);
}
