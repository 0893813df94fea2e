// The world that an AI written for kana/othello-js expects. This is a plain script, which is put
// before node.js for a match and before worker.js for the page.

/** @typedef {"empty" | "black" | "white"} Square */
/** @typedef {{x?: number, y?: number, isPassingMove?: true, gameTreePromise: () => Tree}} TreeMove */
/** @typedef {{board: Square[], player: Square, moves: TreeMove[]}} Tree */
/** @typedef {{findTheBestMove(tree: Tree): TreeMove | undefined}} Ai */

/**
 * Runs an AI's file through `runFile`, and gives the function that chooses its moves. That takes
 * 64 cells of `.`, `0` and `1`, and the seat to move; it gives a square such as `d3`.
 * @param {() => void} runFile
 * @returns {(cells: string, seat: number) => string}
 */
// biome-ignore lint/correctness/noUnusedVariables: the script that follows this one calls it
function loadOthelloAi(runFile) {
  const N = 8;
  const [EMPTY, BLACK, WHITE] = /** @type {const} */ (["empty", "black", "white"]);
  const DIRECTIONS = [-1, 0, 1]
    .flatMap((dy) => [-1, 0, 1].map((dx) => ({ dx, dy })))
    .filter(({ dx, dy }) => dx !== 0 || dy !== 0);

  /** @type {(x: number, y: number) => number} */
  const ix = (x, y) => x + N * y;
  /** @type {(player: Square) => Square} */
  const nextPlayer = (player) => (player === BLACK ? WHITE : BLACK);
  /** @type {<T>(promise: () => T) => T} */
  const force = (promise) => promise();

  /** @type {<T>(compute: () => T) => () => T} */
  const delay = (compute) => {
    /** @type {{value: ReturnType<typeof compute>} | undefined} */
    let known;
    return () => {
      known ??= { value: compute() };
      return known.value;
    };
  };

  /**
   * The discs that `player` would turn by playing on an empty square.
   * @type {(board: Square[], player: Square, x: number, y: number) => number[]}
   */
  const flips = (board, player, x, y) => {
    /** @type {(column: number, row: number) => Square} */
    const at = (column, row) =>
      column >= 0 && column < N && row >= 0 && row < N ? board[ix(column, row)] : EMPTY;
    const opponent = nextPlayer(player);
    const turned = [];
    for (const { dx, dy } of DIRECTIONS) {
      let reach = 1;
      while (at(x + reach * dx, y + reach * dy) === opponent) reach += 1;
      if (at(x + reach * dx, y + reach * dy) !== player) continue;
      for (let step = 1; step < reach; step += 1) turned.push(ix(x + step * dx, y + step * dy));
    }
    return turned;
  };

  /**
   * A side with no move has the pass, even if the other has none; after that pass the list is empty.
   * @type {(board: Square[], player: Square, afterPass: boolean) => Tree}
   */
  const makeTree = (board, player, afterPass) => {
    /** @type {TreeMove[]} */
    const moves = [];
    for (let square = 0; square < N * N; square += 1) {
      if (board[square] !== EMPTY) continue;
      const [x, y] = [square % N, Math.floor(square / N)];
      const turned = flips(board, player, x, y);
      if (turned.length === 0) continue;
      const gameTreePromise = delay(() => {
        const next = board.slice();
        for (const changed of [square, ...turned]) next[changed] = player;
        return makeTree(next, nextPlayer(player), false);
      });
      moves.push({ x, y, gameTreePromise });
    }
    if (moves.length === 0 && !afterPass) {
      const gameTreePromise = delay(() => makeTree(board, nextPlayer(player), true));
      moves.push({ isPassingMove: true, gameTreePromise });
    }
    return { board, player, moves };
  };

  /** @type {() => Square[]} */
  const makeInitialGameBoard = () => {
    const board = Array(N * N).fill(EMPTY);
    board[ix(3, 3)] = board[ix(4, 4)] = WHITE;
    board[ix(3, 4)] = board[ix(4, 3)] = BLACK;
    return board;
  };
  /** @type {() => Tree} */
  const makeInitialGameTree = () => makeTree(makeInitialGameBoard(), BLACK, false);

  /**
   * 1 if black has more discs, -1 if white has, and else 0.
   * @type {(board: Square[]) => number}
   */
  const judge = (board) =>
    Math.sign(board.reduce((lead, cell) => lead + +(cell === BLACK) - +(cell === WHITE), 0));

  /** @type {(move: Partial<TreeMove>) => string} */
  const nameMove = ({ x = 0, y = 0, isPassingMove }) =>
    isPassingMove ? "Pass" : `${"abcdefgh"[x]}${y + 1}`;

  /** @type {(items: object) => [number | string, unknown][]} */
  const entries = (items) =>
    "length" in items
      ? [...Array.from(/** @type {unknown[]} */ (items)).entries()]
      : Object.entries(items);

  /**
   * As jQuery's: the key comes first, the item is `this` too, and `false` ends the loop.
   * @type {(items: object, visit: (key: number | string, item: unknown) => unknown) => object}
   */
  const each = (items, visit) => {
    entries(items).some(([key, item]) => visit.call(item, key, item) === false);
    return items;
  };

  /** @type {<T>(items: T[], test: (item: T, index: number) => unknown, invert?: unknown) => T[]} */
  const grep = (items, test, invert) =>
    Array.from(items).filter((item, index) => !test(item, index) === Boolean(invert));

  /**
   * As jQuery's: it takes objects too, spreads a result that is an array, and drops a null one.
   * @type {(items: object, change: (item: unknown, key: number | string) => unknown) => unknown[]}
   */
  const map = (items, change) => {
    const changed = entries(items).map(([key, item]) => change(item, key));
    return changed.filter((result) => result !== null && result !== undefined).flat();
  };

  /** @type {Ai[]} */
  const registered = [];
  /** @type {(ai: Ai) => void} */
  const registerAI = (ai) => void registered.push(ai);
  /** @type {(name: string, job: string) => () => never} */
  const lacking = (name, job) => () => {
    throw new Error(`othello.${name} is not here: it ${job}`);
  };
  const othello = {
    ...{ N, EMPTY, BLACK, WHITE, ix, nextPlayer, force, delay, registerAI },
    ...{ judge, nameMove, makeInitialGameBoard, makeInitialGameTree },
    makeAI: lacking("makeAI", "gives that library's own AIs"),
    addNewAI: lacking("addNewAI", "works that library's page"),
  };
  const $ = { map, each, grep };
  Object.assign(globalThis, { othello, $, jQuery: $, window: globalThis });
  runFile();

  const ai = registered.at(-1);
  if (typeof ai?.findTheBestMove !== "function") {
    throw new Error("the file does not call othello.registerAI({findTheBestMove})");
  }
  return (cells, seat) => {
    const board = Array.from(cells, (cell) =>
      cell === "." ? EMPTY : cell === "0" ? BLACK : WHITE,
    );
    const tree = makeTree(board, seat === 0 ? BLACK : WHITE, false);
    // The AI may sort or empty the list that it is given.
    const offered = tree.moves.map(({ x, y }) => ({ x, y }));
    const chosen = ai.findTheBestMove(tree);
    const move = offered.find(({ x, y }) => x === chosen?.x && y === chosen?.y);
    if (move?.x === undefined) throw new Error("findTheBestMove did not return one of tree.moves");
    return nameMove(move);
  };
}
