// Real React on a stand-in DOM, without `act`, so that renders and effects are scheduled as they are in a browser.

import { Window } from "happy-dom";
import type { ReactNode } from "react";
import { flushSync } from "react-dom";
import { createRoot, type Root } from "react-dom/client";
import { afterEach, beforeEach, expect, vi } from "vitest";
import { useVirtualTime } from "../support/arena.ts";

const window = new Window();
export const newContainer = () => window.document.createElement("div");

const realSetImmediate = setImmediate;

/** Lets promises settle and React's scheduler run, while virtual time stands still. */
export async function settle(): Promise<void> {
  for (let turn = 0; turn < 3; turn++) await new Promise((resolve) => realSetImmediate(resolve));
}

/** Gives each test a root, and fails one that leaves an error or a warning of React's in the console. */
export function setUpStage() {
  let root: Root;
  let container: HTMLElement;
  let errors: unknown[][];
  useVirtualTime();
  beforeEach(() => {
    errors = [];
    vi.spyOn(console, "error").mockImplementation((...said) => void errors.push(said));
    vi.stubGlobal("window", window);
    container = newContainer();
    root = createRoot(container);
  });
  afterEach(async () => {
    root.unmount();
    await settle();
    expect(errors).toEqual([]);
  });
  return {
    show(node: ReactNode): Promise<void> {
      flushSync(() => root.render(node));
      return settle();
    },
    text: () => container.textContent,
    takeErrors: () => errors.splice(0).map((said) => said.join(" ")),
  };
}
