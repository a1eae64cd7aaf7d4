// Where `blobs` is the whole of a picture's field, the numbers of its BlobsGrid come as flat inputs.

#define BLOBS_ALONE

flat uniform vec3 alone_lengths; // A cell's size, the blend and the reach.
flat uniform ivec3 alone_origin;
flat uniform ivec3 alone_extent;
flat uniform ivec4 alone_shortcuts; // The first, their height and their strides.
flat uniform vec4 alone_ball;
