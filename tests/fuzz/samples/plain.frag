#ifdef GL_ES
precision mediump float;
#endif
#extension GL_OES_standard_derivatives : enable
uniform vec2 u_resolution, spot; // = 1, 2
uniform float u_time;
uniform sampler2D backbuffer; // self, nearest
uniform mat3 turn;
uniform int steps[2];
varying vec2 v_texcoord;
layout(location = 0) out vec4 colour;
float map(vec3 p, float k) { return p.y - k * u_time; }
float map(vec3 p) { return map(p, spot.x); }
void main() { colour = texture2D(backbuffer, v_texcoord) + map(gl_FragCoord.xyz); }
