/** Draws the pile as a number, and puts it in the title for the tests. */
class Pile {
  static get name() {
    return "pile";
  }

  handleFrameData(_frame, pile) {
    return pile;
  }

  reinitScene(stage) {
    this.text = stage.addChild(new PIXI.Text("", { fill: "white", fontSize: 400 }));
  }

  updateScene(_before, pile) {
    this.text.text = String(pile);
    document.title = String(pile);
  }
}

export const modules = [Pile];
