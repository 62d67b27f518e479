import { StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";
import { Door } from "./Door.tsx";
import { GameProvider } from "./game.ts";
import { Lobby } from "./lobby/Lobby.tsx";
import { Room } from "./table/Room.tsx";
import { useVisit } from "./visit.ts";

function App() {
  const [visit, go] = useVisit();
  const [name, setName] = useState(visit?.join.name ?? "");
  if (!visit) return <Lobby name={name} onName={setName} onVisit={go} />;

  // The provider holds a seat for as long as it is mounted.
  return (
    <GameProvider join={visit.join} options={visit.options} fallback={<Door visit={visit} onVisit={go} />}>
      <Room onLeave={() => go(null)} />
    </GameProvider>
  );
}

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
