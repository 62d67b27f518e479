export function HowToPlay({ open = false }: { open?: boolean }) {
  return (
    <details className="card rules" open={open}>
      <summary>How to play</summary>
      <ol>
        <li>Everyone rolls their dice in secret.</li>
        <li>
          A bid such as “four fives” claims that at least four of <em>all</em> the dice show a five. Ones are wild.
        </li>
        <li>On your turn, bid more dice, or as many of a higher face. Or call the last bidder a liar.</li>
        <li>A call shows every die, and whoever was wrong loses one. The last player with dice wins.</li>
      </ol>
    </details>
  );
}
