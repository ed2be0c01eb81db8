/** The moment on show, in frames, and whether it is moving. */
export class Clock {
  /**
   * @param {number} lastFrame
   * @param {() => void} onChange
   */
  constructor(lastFrame, onChange) {
    this.lastFrame = lastFrame;
    this.onChange = onChange;
    this.time = 0;
    this.speed = 5; // frames a second
    this.playing = false;
    this.request = 0;
  }

  get frame() {
    return Math.floor(this.time);
  }

  /**
   * Pauses at a frame.
   * @param {number} frame
   */
  seek(frame) {
    cancelAnimationFrame(this.request);
    this.playing = false;
    this.time = Math.max(0, Math.min(this.lastFrame, frame));
    this.onChange();
  }

  toggle() {
    if (this.playing) {
      this.seek(this.frame);
      return;
    }
    if (this.time === this.lastFrame) this.time = 0;
    this.playing = true;
    this.tick(performance.now());
  }

  /** @param {number} before */
  tick(before) {
    this.onChange();
    this.request = requestAnimationFrame((now) => {
      const longestStep = 0.25; // seconds; a hidden tab resumes where it was
      this.time += this.speed * Math.max(0, Math.min(longestStep, (now - before) / 1000));
      if (this.time >= this.lastFrame) this.seek(this.lastFrame);
      else this.tick(now);
    });
  }
}
