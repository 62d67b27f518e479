import { byId } from "./dom.ts";

/** The form that asks for a name, and that comes back with the reason when a game ends. */
export class Lobby {
  readonly #form = byId<HTMLFormElement>("lobby");
  readonly #name = byId<HTMLInputElement>("name");
  readonly #play = byId<HTMLButtonElement>("play");

  onPlay(listener: (name: string) => void): void {
    this.#name.focus();
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#play.disabled = true;
      // The field's limit doesn't bind an input method or autofill. At six bytes of JSON for the worst of characters,
      // this many fit the 256 bytes that the catalog wire has for joining.
      listener(this.#name.value.slice(0, this.#name.maxLength));
    });
  }

  hide(): void {
    this.#form.hidden = true;
  }

  show(trouble: string): void {
    Object.assign(byId("message"), { textContent: trouble, className: "trouble" });
    Object.assign(this.#play, { textContent: "Rejoin", disabled: false });
    // Nothing is given the focus: a player who is still firing would rejoin before reading why they left.
    this.#form.hidden = false;
  }
}
