export function startDrawing(_store: unknown): void {}
