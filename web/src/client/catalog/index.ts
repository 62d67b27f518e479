/** Makes a game's `connect` for the catalog wire. */
export function createConnect(game: string, _moduleUrl?: string) {
  return (): Promise<never> => Promise.reject(new Error(`This client can't join ${game} on the catalog wire yet.`));
}
