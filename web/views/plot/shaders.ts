import { dash, discTint, rimRadius, rimWidth } from "./painter.js";

const float = (value: number): string => value.toFixed(3);

/** `form` means something else to each kind of mark, as its shader says. */
export const vertexShader: string = `#version 300 es
layout(location=0) in vec2 pixel;
layout(location=1) in vec3 given;
layout(location=2) in vec4 bgra;
uniform vec3 surface;
out vec3 form;
out vec4 colour;
void main() {
  gl_Position = vec4((pixel / surface.xy * 2. - 1.) * vec2(1, -1), 0, 1);
  gl_PointSize = given.z;
  form = given;
  colour = bgra.bgra;
}`;

const fragment = (body: string): string => `#version 300 es
precision highp float;
uniform vec3 surface, background;
in vec3 form;
in vec4 colour;
out vec4 result;
float inside(float away) { return clamp(.5 - away * surface.z, 0., 1.); }
void main() {
  vec4 paint = vec4(colour.rgb, 1);
  ${body}
  result = paint * colour.a;
}`;

export const fragmentShaders = {
  // Radius, shape, and the sprite's size in device pixels. The shapes are the palette's.
  dot: fragment(`
  vec2 p = (gl_PointCoord - .5) * form.z / surface.z, q = abs(p);
  float r = form.x, s = form.y, up = s < 3. ? p.y : -p.y;
  float away = s < .5 ? length(p) - r
    : s < 1.5 ? max(q.x, q.y) - .88 * r
    : abs(s - 3.) < .5 ? (q.x + q.y) * .707 - .88 * r
    : max(q.x * .866 - up * .5, up) - .66 * r;
  paint *= inside(away);
  if (r >= ${float(rimRadius)})
    paint += vec4(background, 1) * (inside(away - ${float(rimWidth)}) - paint.a);`),
  speck: fragment(""),
  hairline: fragment(""),
  // Distance from the middle, half the width, and distance along it if it is dashed.
  line: fragment(`
  paint *= inside(abs(form.x) - form.y) * step(mod(form.z, ${float(dash[0] + dash[1])}), ${float(dash[0])});`),
  // A place within the unit circle.
  disc: fragment(`
  float r = length(form.xy), away = (r - 1.) / length(vec2(dFdx(r), dFdy(r))) / surface.z;
  paint *= inside(away) * mix(1., ${float(discTint)}, inside(away + 1.));`),
} as const;

export type MarkKind = keyof typeof fragmentShaders;
