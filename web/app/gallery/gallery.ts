export function showGallery(_opener: unknown): void {}
