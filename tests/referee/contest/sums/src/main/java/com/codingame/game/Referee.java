package com.codingame.game;

import com.codingame.gameengine.core.AbstractPlayer.TimeoutException;
import com.codingame.gameengine.core.AbstractReferee;
import com.codingame.gameengine.core.SoloGameManager;
import com.google.inject.Inject;

/** A bot reads a line of numbers, and replies with a comment and then a guess at their sum. */
public class Referee extends AbstractReferee {
  @Inject private SoloGameManager<Player> manager;

  @Override
  public void init() {}

  @Override
  public void gameTurn(int turn) {
    Player player = manager.getPlayer();
    player.sendInputLine(String.join(" ", manager.getTestCaseInput()));
    player.execute();
    int sum = manager.getTestCaseInput().stream().mapToInt(Integer::parseInt).sum();
    try {
      int guess = Integer.parseInt(player.getOutputs().get(1));
      manager.putMetadata("error", String.valueOf(Math.abs(sum - guess)));
      manager.winGame();
    } catch (TimeoutException late) {
      manager.loseGame("Timeout!");
    } catch (NumberFormatException words) {
      manager.loseGame("Expected a number");
    }
  }
}
