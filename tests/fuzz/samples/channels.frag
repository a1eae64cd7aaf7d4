// iChannel0: keyboard
// iChannel1: self, mipmap, clamp
#define mainImage(c, p) c = texelFetch(iChannel0, ivec2(p), 0) + texture(iChannel1, p)
