// Plays the first move along the rows.
othello.registerAI({ findTheBestMove: (tree) => tree.moves[0] });
