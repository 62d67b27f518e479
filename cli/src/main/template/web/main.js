import { stayJoined } from "./join.js";
import { play } from "./play.js";
import { showNotice } from "./screen.js";

const NAMES = ["Badger", "Crane", "Ferret", "Gecko", "Heron", "Lynx", "Marten", "Newt", "Otter", "Puffin", "Wren"];

// The tab keeps its name, because a reload gets its player back only if it joins with the same fields.
const name =
  new URLSearchParams(location.search).get("name") ??
  history.state?.name ??
  NAMES[Math.floor(Math.random() * NAMES.length)];
history.replaceState({ ...history.state, name }, "");

stayJoined({ name }, play, showNotice);
