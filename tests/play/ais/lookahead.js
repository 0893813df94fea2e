// Uses all that the adapter offers, and checks the shape of each tree that it walks.
(() => {
  const { force, delay, nextPlayer, BLACK, WHITE, EMPTY } = othello;
  const expect = (fact, what) => {
    if (!fact) throw new Error(what);
  };
  let calls = 0;
  const once = delay(() => ++calls);
  expect(force(once) === 1 && force(once) === 1, "delay computes once");
  expect([EMPTY, BLACK, WHITE].join() === "empty,black,white", "the names of the squares");
  expect($.map([1, 2, 3], (n, i) => (n === 2 ? null : [n, i])).join() === "1,0,3,2", "$.map");

  const discs = (board, player) => $.map(board, (it) => (it === player ? 1 : null)).length;
  function value(tree, depth) {
    const lead = discs(tree.board, tree.player) - discs(tree.board, nextPlayer(tree.player));
    if (depth === 0 || tree.moves.length === 0) return lead;
    return Math.max(...tree.moves.map((move) => after(tree, move, depth)));
  }
  function after(tree, move, depth) {
    const next = force(move.gameTreePromise);
    expect(next.player === nextPlayer(tree.player), "turns alternate");
    if (move.isPassingMove) expect(tree.moves.length === 1, "a pass stands alone");
    else expect(next.board[move.x + 8 * move.y] === tree.player, "board[x + 8 * y]");
    return -value(next, depth - 1);
  }

  othello.registerAI({
    findTheBestMove(tree) {
      const values = tree.moves.map((move) => after(tree, move, 2) + Math.random() / 2);
      const next = tree.moves.map((move) => discs(force(move.gameTreePromise).board, tree.player));
      console.log(tree.moves.map((it, i) => `${"abcdefgh"[it.x]}${it.y + 1}:${next[i]}`).join(" "));
      return tree.moves[values.indexOf(Math.max(...values))];
    },
  });
})();
