// invocation_index(): which item of a long list this compute invocation has. It can pass the end of
// the list, since work groups are whole. Include this after the work group's size is declared.

int invocation_index() {
    uint group = gl_WorkGroupID.z * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    return int(group * gl_WorkGroupSize.x + gl_LocalInvocationID.x);
}
