package com.codingame.game;

import com.codingame.gameengine.core.AbstractMultiplayerPlayer;

/** A seat at the pile. */
public class Player extends AbstractMultiplayerPlayer {
  int lines;

  @Override
  public int getExpectedOutputLines() {
    return lines;
  }
}
