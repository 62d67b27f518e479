import type { Client } from "/arena/client.js";
import type { LinkSettings, LinkSimulator } from "/arena/link-simulator.js";
import { byId } from "./dom.ts";

const STALL_MS = 1000;
const OFFLINE_MS = 5000;

/** Makes the link as bad as the player likes, and turns off each thing that hides it. */
export function wirePanel(game: Client, link: LinkSimulator, signal: AbortSignal): void {
  for (const slider of byId("panel").querySelectorAll("input")) {
    const setting = slider.name as keyof LinkSettings;
    const show = () => slider.nextElementSibling?.replaceChildren(`${link.settings[setting]}${slider.dataset.unit}`);
    slider.valueAsNumber = link.settings[setting];
    show();
    slider.addEventListener(
      "input",
      () => {
        link.set({ [setting]: slider.valueAsNumber });
        show();
      },
      { signal },
    );
  }

  const onClick = (id: string, act: () => void) => byId(id).addEventListener("click", act, { signal });
  onClick("stall", () => link.stall(STALL_MS));
  onClick("drop", () => link.drop());
  onClick("silence", () => link.drop({ silent: true }));
  onClick("offline", () => link.drop({ downMs: OFFLINE_MS }));

  function applySwitches(): void {
    game.interpolation = isOn("interpolation");
    game.prediction = isOn("prediction");
  }

  applySwitches();
  for (const id of ["interpolation", "prediction", "compensation"] as const) {
    onClick(id, () => {
      byId(id).setAttribute("aria-checked", `${!isOn(id)}`);
      applySwitches();
    });
  }
}

/** The switches are buttons, which Enter presses. A checkbox would need Space, and that fires. */
export function isOn(id: "interpolation" | "prediction" | "compensation"): boolean {
  return byId(id).getAttribute("aria-checked") === "true";
}
