/** Drawing over the picture, under the cards. */
#include "app/view/ui/state.h"

#include <cmath>

void ui_draw_line(const double from[2], const double to[2], uint32_t colour, double width) {
    ImGui::GetBackgroundDrawList()->AddLine(point(from), point(to), packed(colour),
                                            static_cast<float>(width));
}

void ui_draw_circle(const double centre[2], double radius, uint32_t colour, double width) {
    ImDrawList *list = ImGui::GetBackgroundDrawList();
    auto size = static_cast<float>(std::fmin(radius, 1e6));
    if (width > 0) {
        list->AddCircle(point(centre), size, packed(colour), 0, static_cast<float>(width));
    } else {
        list->AddCircleFilled(point(centre), size, packed(colour));
    }
}

void ui_draw_box(const double low[2], const double high[2], uint32_t colour, double width) {
    ImDrawList *list = ImGui::GetBackgroundDrawList();
    if (width > 0) {
        list->AddRect(point(low), point(high), packed(colour), 0, 0, static_cast<float>(width));
    } else {
        list->AddRectFilled(point(low), point(high), packed(colour));
    }
}

void ui_draw_label(const double at[2], const double anchor[2], uint32_t colour, const char *text) {
    ImVec2 pad = ImGui::GetStyle().FramePadding;
    ImVec2 size = ImGui::CalcTextSize(text);
    size = {size.x + 2 * pad.x, size.y + 2 * pad.y};
    ImVec2 share = anchor ? point(anchor) : ImVec2(0, 0);
    ImVec2 low = ImFloor({point(at).x - share.x * size.x, point(at).y - share.y * size.y});
    ImDrawList *list = ImGui::GetBackgroundDrawList();
    list->AddRectFilled(low, {low.x + size.x, low.y + size.y}, packed(0x1d2026e0),
                        ImGui::GetStyle().FrameRounding);
    list->AddText({low.x + pad.x, low.y + pad.y}, packed(colour), text);
}
