/** Cards, with their sections and their text. */
#include "app/view/ui/state.h"

#include <algorithm>
#include <cmath>

void ui_begin_card(const ui_card *card) {
    int flags = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoResize |
                ImGuiWindowFlags_NoNav;
    ImVec2 whole = ImGui::GetIO().DisplaySize;
    if (card->modal) {
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize(whole);
        ImGui::PushStyleColor(ImGuiCol_WindowBg, packed(0x00000090));
        ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
        ImGui::Begin("veil", nullptr, flags);
        ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
        ImGui::End();
        ImGui::PopStyleVar();
        ImGui::PopStyleColor();
    }
    auto width = static_cast<float>(card->width);
    float height = card->max_height > 0 ? static_cast<float>(card->max_height) : whole.y;
    ImGui::SetNextWindowPos(point(card->at), ImGuiCond_Always, point(card->anchor));
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width > 0 ? width : whole.x, height});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, packed(card->alarming ? alarm_colour : card_colour));
    ImGui::PushStyleColor(ImGuiCol_Border, packed(card->alarming ? 0xe5484dff : edge_colour));
    ImGui::Begin(card->name, nullptr,
                 flags | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing |
                     (card->passive ? ImGuiWindowFlags_NoInputs : 0));
    ImGui::PopStyleColor(2);
    if (card->modal) {
        ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
    }
    ImGui::PushTextWrapPos(width > 0 ? 0 : 0.8F * whole.x);
}

void ui_end_card(void) {
    ImGui::PopTextWrapPos();
    ImGui::End();
}

bool ui_begin_section(const char *title, bool starts_open) {
    ImGui::Separator();
    bool *open = ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID(title), starts_open);
    ImVec2 at = ImGui::GetCursorScreenPos();
    ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.0F), ImGui::GetFrameHeight());
    *open ^= ImGui::InvisibleButton(title, size);
    ui_record(title);
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddText(ui.bold, ui.bold->FontSize, {at.x, at.y + ImGui::GetStyle().FramePadding.y},
                  packed(text_colour), title);
    ImGui::RenderArrow(list, {at.x + size.x - 13 * ui.scale, at.y + 6 * ui.scale},
                       packed(ImGui::IsItemHovered() ? text_colour : quiet_colour),
                       *open ? ImGuiDir_Down : ImGuiDir_Right, 0.6F);
    if (*open) {
        ImGui::PushID(title);
    }
    return *open;
}

void ui_end_section(void) {
    ImGui::PopID();
    ui_gap();
}

void ui_text(ui_tone tone, const char *format, ...) {
    ImGui::PushFont(tone == UI_TITLE ? ui.bold : tone == UI_CODE ? ui.code : nullptr);
    ImGui::PushStyleColor(ImGuiCol_Text, packed(tone == UI_QUIET     ? quiet_colour
                                                : tone == UI_WARNING ? warning_colour
                                                                     : text_colour));
    va_list values;
    va_start(values, format);
    ImGui::TextV(format, values);
    va_end(values);
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

void ui_readout(const char *label, const char *format, ...) {
    float column = ImGui::GetCursorPosX() + label_share * ImGui::GetContentRegionAvail().x;
    ui_text(UI_QUIET, "%s", label);
    ImGui::SameLine(std::floor(column) + 2 * ui.scale);
    va_list values;
    va_start(values, format);
    ImGui::TextV(format, values);
    va_end(values);
}

void ui_gap(void) {
    ImGui::Dummy({0, ui.scale});
}

void ui_progress(double fraction) {
    ImGui::ProgressBar(static_cast<float>(fraction), {-FLT_MIN, 3 * ui.scale}, "");
}
