// What the Tiled extension uses of the scripting API of Tiled 1.8, so that a later addition cannot slip in.

declare const __filename: string;

interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface TileMap {
  readonly isTileMap: true;
  readonly fileName: string;
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly selectedArea: { set(box: Rect): void; add(box: Rect): void };
  macro(text: string, changes: () => void): void;
}

type Asset = TileMap | { readonly isTileMap: false; readonly fileName: string };

declare const tiled: {
  readonly activeAsset: Asset | null;
  readonly openAssets: Asset[];
  readonly assetSaved: { connect(handler: (asset: Asset) => void): void };
  readonly mapEditor: { readonly currentMapView: { centerOn(x: number, y: number): void } };
  open(fileName: string): Asset | null;
  error(text: string, activated: () => void): void;
  warn(text: string, activated: () => void): void;
  log(text: string): void;
  registerAction(id: string, run: () => void): { text: string };
  extendMenu(id: string, items: { action: string }[]): void;
};

declare const Qt: { rect(x: number, y: number, width: number, height: number): Rect };

declare const File: { exists(path: string): boolean; remove(path: string): void };

declare const FileInfo: {
  path(path: string): string;
  fileName(path: string): string;
  cleanPath(path: string): string;
  joinPaths(...parts: string[]): string;
  isAbsolutePath(path: string): boolean;
};

declare class TextFile {
  static readonly ReadOnly: number;
  static readonly WriteOnly: number;
  constructor(path: string, mode: number);
  readAll(): string;
  commit(): void;
  close(): void;
}

declare class Process {
  codec: string;
  exec(program: string, args: string[], throwOnError: boolean): number;
  readStdOut(): string;
  readStdErr(): string;
  close(): void;
}
