/** What the files behind app/view/ui.h share. C++ only. */
#ifndef FW_APP_VIEW_UI_STATE_H
#define FW_APP_VIEW_UI_STATE_H

#include "app/view/ui.h"

#include <imgui_internal.h>

constexpr uint32_t card_colour = 0x1d2026ff, alarm_colour = 0x3d171bff, edge_colour = 0x363b45ff;
constexpr uint32_t well_colour = 0x2c3039ff, hover_colour = 0x383e4aff, pressed_colour = 0x444b59ff;
constexpr uint32_t text_colour = 0xe6e8ecff, quiet_colour = 0x969dabff, warning_colour = 0xffc46bff;
constexpr uint32_t accent_colour = 0x3d7be0ff, bar_colour = 0x33599cff;
constexpr float label_share = 0.38F;

/** Dear ImGui's context is one for the process, and so is this. */
struct ui_state {
    float scale;
    double last_frame_seconds;
    ImFont *bold, *code;
    ImGuiTextBuffer *layout;
    float next_width;
};
extern ui_state ui;

inline ImU32 packed(uint32_t rgba) {
    return IM_COL32(rgba >> 24, rgba >> 16 & 255, rgba >> 8 & 255, rgba & 255);
}

inline ImVec2 point(const double at[2]) {
    return {static_cast<float>(at[0]), static_cast<float>(at[1])};
}

/** Makes the fonts and the style again, at so many pixels to a point. */
void ui_set_scale(float scale);

/** Adds the last widget to ui_layout(). */
void ui_record(const char *label);

#endif
