package com.codingame.game;

import com.codingame.gameengine.core.AbstractSoloPlayer;

/** The one who adds up. */
public class Player extends AbstractSoloPlayer {
  @Override
  public int getExpectedOutputLines() {
    return 2;
  }
}
