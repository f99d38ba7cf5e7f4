// What the page uses of the module that wasm-bindgen writes. The Rust is in `standee-cli/src/viewer`.

export default function init(options: { module_or_path: WebAssembly.Module }): Promise<{ memory: WebAssembly.Memory }>;

export class Viewer {
  static start(canvas: HTMLCanvasElement, scene: string, seconds?: number): Promise<Viewer>;
  addFile(name: string, bytes: Uint8Array): void;
  openFiles(): void;
  showProblem(text: string): void;
  loseDevice(cause: string): void;
  downloadScene(): void;
  downloadPicture(): void;
  bevyCode(): string | undefined;
}

export function trace(): void;
export function hear(kind: number, bytes: Uint8Array): void;
export function endTrace(): void;
