import { withStorage } from "../../page.ts";
import { fromUtf8, toUtf8 } from "../bytes.ts";
import type { Catalog } from "../catalog.ts";
import { readCatalog } from "../read-catalog.ts";

/**
 * The last catalog of the game at one address, in memory and in a page's `localStorage`. Only its text is stored, and
 * the hash is worked out from that. So a damaged copy never has the server's hash, and the server sends a good one.
 */
export class CatalogCache {
  readonly #key: string;
  #held: Catalog | undefined;

  constructor(address: string) {
    this.#key = `tickwire:catalog:${address}`;
  }

  get(): Catalog | undefined {
    this.#held ??= withStorage(() => {
      const text = localStorage.getItem(this.#key);
      return text === null ? undefined : readCatalog(toUtf8(text));
    });
    return this.#held;
  }

  put(catalog: Catalog, bytes: Uint8Array): void {
    this.#held = catalog;
    withStorage(() => localStorage.setItem(this.#key, fromUtf8(bytes, "the catalog")));
  }
}
