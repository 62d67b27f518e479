import { byId } from "./dom.ts";

/** Under this key, a tab keeps the name that it is playing under at this address. */
const PLAYING = `arena ${location.search}`;

/** The form that asks for a name, and that comes back with the reason when a game ends. A reload skips it. */
export class Lobby {
  readonly #form = byId<HTMLFormElement>("lobby");
  readonly #name = byId<HTMLInputElement>("name");
  readonly #play = byId<HTMLButtonElement>("play");

  onPlay(listener: (name: string) => void): void {
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#play.disabled = true;
      // The field's limit doesn't bind an input method or autofill. At six bytes of JSON for the worst of characters,
      // this many fit the 256 bytes that the catalog wire has for joining.
      listener(this.#name.value.slice(0, this.#name.maxLength));
    });

    const name = withStorage((storage) => storage.getItem(PLAYING));
    if (typeof name === "string") {
      this.#name.value = name;
      listener(name);
    } else {
      this.#form.hidden = false;
      this.#name.focus();
    }
  }

  hide(name: string): void {
    withStorage((storage) => storage.setItem(PLAYING, name));
    this.#form.hidden = true;
  }

  show(trouble: string): void {
    withStorage((storage) => storage.removeItem(PLAYING));
    Object.assign(byId("message"), { textContent: trouble, className: "trouble" });
    Object.assign(this.#play, { textContent: "Rejoin", disabled: false });
    // Nothing is given the focus: a player who is still firing would rejoin before reading why they left.
    this.#form.hidden = false;
  }
}

/** A browser may forbid storage. A reload then comes back to the lobby. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}
