// The part of reveal.js that the slides use. The library comes as a script of its own.
declare const Reveal: {
  initialize(options: object): Promise<unknown>;
  configure(options: object): void;
  on(event: string, listener: () => void): void;
  addKeyBinding(key: { keyCode: number; key: string }, action: () => void): void;
  sync(): void;
  slide(across: number, down?: number, fragment?: number): void;
  next(): void;
  prev(): void;
  toggleOverview(on: boolean): void;
  isOverview(): boolean;
  getIndices(): { h: number; f?: number };
  getCurrentSlide(): HTMLElement;
};
