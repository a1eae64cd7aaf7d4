/** The controls that a card holds. */
#include "app/view/ui/state.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>

namespace {

constexpr int max_table_columns = 64;

void explain(const char *title, const char *help) {
    if ((title || help) && ImGui::IsItemHovered() && !ImGui::IsAnyItemActive()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(280 * ui.scale);
        if (title) {
            ui_text(UI_TITLE, "%s", title);
        }
        if (help && *help) {
            ui_text(UI_PLAIN, "%s", help);
        }
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

void draw_icon(ui_icon icon, ImVec2 centre, ImU32 colour) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    const auto at = [centre](float x, float y) {
        return ImVec2(centre.x + x * ui.scale, centre.y + y * ui.scale);
    };
    if (icon == UI_PLAY) {
        list->AddTriangleFilled(at(-3.5F, -5), at(5, 0), at(-3.5F, 5), colour);
    } else if (icon == UI_PAUSE) {
        list->AddRectFilled(at(-4.5F, -4.5F), at(-1.5F, 4.5F), colour);
        list->AddRectFilled(at(1.5F, -4.5F), at(4.5F, 4.5F), colour);
    } else if (icon == UI_REWIND) {
        list->AddRectFilled(at(-4.5F, -4.5F), at(-2.5F, 4.5F), colour);
        list->AddTriangleFilled(at(4.5F, -5), at(4.5F, 5), at(-2.5F, 0), colour);
    } else if (icon == UI_RESET) {
        list->PathArcTo(at(0, 0.5F), 4.5F * ui.scale, -2.2F, 2.7F, 14);
        list->PathStroke(colour, 0, 1.4F * ui.scale);
        list->AddTriangleFilled(at(-5.2F, -6), at(-0.6F, -1.2F), at(-5.6F, -0.8F), colour);
    }
}

/** Text that is cut to fit, as an item of the height of a control. */
void cell_text(const char *text, float width, uint32_t colour) {
    ImVec2 at = ImGui::GetCursorScreenPos();
    ImVec2 end(at.x + width, at.y + ImGui::GetFrameHeight());
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    ImGui::PushStyleColor(ImGuiCol_Text, packed(colour));
    ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(),
                              {at.x, at.y + ImGui::GetStyle().FramePadding.y}, end, end.x, end.x,
                              text, text + std::strlen(text), nullptr);
    ImGui::PopStyleColor();
}

/** Lays out the label and the button that resets. Returns the width that the control has. */
float begin_row(const ui_row *row) {
    ImGui::PushID(row->label);
    if (*row->label != '#') {
        float width = std::floor(label_share * ImGui::GetContentRegionAvail().x);
        float side = ImGui::GetFrameHeight();
        cell_text(row->label, width - (row->reset ? side : 0),
                  row->reset ? text_colour : 0xb9bfcaff);
        explain(row->label, row->help);
        if (row->reset) {
            ImGui::SameLine(0, 0);
            *row->reset = ImGui::InvisibleButton("reset", {side, side});
            draw_icon(UI_RESET, ImGui::GetCurrentContext()->LastItemData.Rect.GetCenter(),
                      packed(ImGui::IsItemHovered() ? text_colour : 0x6fa3f5ff));
            explain(nullptr, "Reset");
            char name[128];
            std::snprintf(name, sizeof name, "reset %s", row->label);
            ui_record(name);
        }
        ImGui::SameLine(0, 2 * ui.scale);
    }
    float width = ui.next_width + (ui.next_width > 0 ? 0 : ImGui::GetContentRegionAvail().x);
    ui.next_width = 0;
    ImGui::SetNextItemWidth(width);
    return width;
}

bool end_row(const ui_row *row, bool changed) {
    ui_record(row->label);
    ImGui::PopID();
    return changed;
}

/** A slider that shows its value as a filled bar. */
bool bar(double *number, const ui_range *range, const char *format, int flags, float width) {
    double share = range->logarithmic
                       ? std::log(*number / range->min) / std::log(range->max / range->min)
                       : (*number - range->min) / (range->max - range->min);
    ImVec2 low = ImGui::GetCursorScreenPos();
    ImVec2 high(low.x + width, low.y + ImGui::GetFrameHeight());
    float filled = low.x + std::round(width * static_cast<float>(std::fmin(share, 1)));
    float rounding = ImGui::GetStyle().FrameRounding;
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddRectFilled(low, high, packed(well_colour), rounding);
    if (filled > low.x) {
        ImGui::RenderRectFilledRangeH(list, {low, high}, packed(bar_colour), 0,
                                      (filled - low.x) / width, rounding);
    }
    ImGui::PushStyleColor(ImGuiCol_FrameBg, 0U);
    ImGui::PushStyleColor(ImGuiCol_FrameBgHovered, packed(0xffffff10));
    ImGui::PushStyleColor(ImGuiCol_FrameBgActive, packed(0xffffff1c));
    bool changed = ImGui::SliderScalar("##", ImGuiDataType_Double, number, &range->min, &range->max,
                                       format, flags);
    ImGui::PopStyleColor(3);
    return changed;
}

} // namespace

bool ui_numbers(const ui_row *row, double *numbers, int count, const ui_range *range) {
    float width = begin_row(row);
    const char *format = range->format ? range->format : range->whole ? "%.0f" : "%.4g";
    int flags =
        ImGuiSliderFlags_AlwaysClamp | (range->logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
    if (count == 1 && range->speed == 0) {
        return end_row(row, bar(numbers, range, format, flags, width));
    }
    double speed = range->speed > 0 ? range->speed : (range->max - range->min) / 200;
    const double ends[] = {std::max(range->min, -1e30), std::min(range->max, 1e30)};
    return end_row(row, ImGui::DragScalarN("##", ImGuiDataType_Double, numbers, count,
                                           static_cast<float>(speed) / ui.scale, &ends[0], &ends[1],
                                           format, flags));
}

bool ui_switch(const ui_row *row, bool *on) {
    begin_row(row);
    ImVec2 at = ImGui::GetCursorScreenPos();
    float side = ImGui::GetFrameHeight();
    bool changed = ImGui::InvisibleButton("switch", {1.7F * side, side});
    *on ^= changed;
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddRectFilled({at.x, at.y + 0.1F * side}, {at.x + 1.6F * side, at.y + 0.9F * side},
                        packed(*on ? accent_colour : pressed_colour), side);
    list->AddCircleFilled({at.x + (*on ? 1.2F : 0.4F) * side, at.y + 0.5F * side}, 0.3F * side,
                          packed(text_colour));
    return end_row(row, changed);
}

bool ui_colour(const ui_row *row, double srgb[3]) {
    float width = begin_row(row);
    float parts[3];
    std::transform(srgb, srgb + 3, parts, [](double part) { return static_cast<float>(part); });
    if (ImGui::ColorButton("swatch", {parts[0], parts[1], parts[2], 1},
                           ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop,
                           {width, 0})) {
        ImGui::OpenPopup("picker");
    }
    bool changed = false;
    if (ImGui::BeginPopup("picker")) {
        changed = ImGui::ColorPicker3("##", parts,
                                      ImGuiColorEditFlags_NoSidePreview |
                                          ImGuiColorEditFlags_NoSmallPreview |
                                          ImGuiColorEditFlags_DisplayHex);
        ui_record("picker");
        ImGui::EndPopup();
    }
    std::copy(parts, parts + (changed ? 3 : 0), srgb);
    return end_row(row, changed);
}

bool ui_choice(const ui_row *row, int *chosen, const char *const *choices) {
    float width = begin_row(row);
    int before = *chosen;
    ImVec2 at = ImGui::GetCursorScreenPos();
    ImDrawList *list = ImGui::GetWindowDrawList();
    bool open = ImGui::BeginCombo("##", before >= 0 ? choices[before] : "automatic",
                                  ImGuiComboFlags_HeightLarge | ImGuiComboFlags_NoArrowButton);
    ImGui::RenderArrow(list, {at.x + width - 17 * ui.scale, at.y + 6 * ui.scale},
                       packed(quiet_colour), ImGuiDir_Down, 0.6F);
    if (open) {
        for (int i = 0; choices[i]; i++) {
            ImGui::PushID(i);
            *chosen = ImGui::Selectable(choices[i], i == before) ? i : *chosen;
            ui_record(choices[i]);
            ImGui::PopID();
        }
        ImGui::EndCombo();
    }
    return end_row(row, *chosen != before);
}

bool ui_text_box(const ui_row *row, char *text, size_t size, bool at_once) {
    begin_row(row);
    bool typed = ImGui::InputText("##", text, size, ImGuiInputTextFlags_AutoSelectAll);
    return end_row(row, at_once ? typed : ImGui::IsItemDeactivatedAfterEdit());
}

bool ui_row_button(const ui_row *row, const char *text) {
    float width = begin_row(row);
    return end_row(row, ImGui::Button(text, {width, 0}));
}

bool ui_button(const ui_button_look *look) {
    float gap = ImGui::GetStyle().ItemSpacing.x;
    float line = ImGui::GetWindowContentRegionMax().x - ImGui::GetWindowContentRegionMin().x;
    float width = look->across ? std::floor((line + gap) / static_cast<float>(look->across) - gap)
                  : look->icon ? 1.4F * ImGui::GetFrameHeight()
                               : 0;
    ImGui::BeginDisabled(look->disabled);
    ImGui::PushStyleColor(ImGuiCol_Button, packed(look->lit ? accent_colour : well_colour));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, packed(look->lit ? 0x5590f0ff : hover_colour));
    ImGui::PushID(look->label);
    bool pressed = ImGui::Button(look->icon ? "##" : look->label, {width, 0});
    ImGui::PopID();
    draw_icon(look->icon, ImGui::GetCurrentContext()->LastItemData.Rect.GetCenter(),
              ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::PopStyleColor(2);
    ImGui::EndDisabled();
    explain(nullptr, look->help);
    ui_record(look->label);
    return pressed;
}

void ui_beside(void) {
    ImGui::SameLine();
}

void ui_next_width(double pixels) {
    ui.next_width = static_cast<float>(pixels);
}

bool ui_list_item(const char *label, const char *detail) {
    ImVec2 at = ImGui::GetCursorPos();
    float width = ImGui::GetContentRegionAvail().x;
    ImGui::PushID(label);
    bool picked = ImGui::Selectable("##", false, 0, {0, ImGui::GetFrameHeight()});
    ImGui::PopID();
    ui_record(label);
    ImGui::SetCursorPos(at);
    cell_text(label, std::floor(0.3F * width), text_colour);
    ImGui::SameLine(0, 0);
    cell_text(detail, std::floor(0.7F * width), quiet_colour);
    return picked;
}

int ui_table(const ui_table_source *table) {
    int columns = std::min(table->columns, max_table_columns);
    int flags = ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY | ImGuiTableFlags_BordersInnerV;
    // The bar of a long list has to stay large enough to grip.
    ImGui::PushStyleVar(ImGuiStyleVar_GrabMinSize, 20 * ui.scale);
    if (columns < 1 ||
        !ImGui::BeginTable(table->name, columns, flags, {0, static_cast<float>(table->height)})) {
        ImGui::PopStyleVar();
        return -1;
    }
    char text[256];
    ImGui::TableSetupScrollFreeze(0, 1);
    for (int column = 0; column < columns; column++) {
        table->cell(table->user, -1, column, text, sizeof text);
        ImGui::TableSetupColumn(text);
    }
    ImGui::TableHeadersRow();
    int clicked = -1;
    ImGuiListClipper clipper;
    for (clipper.Begin(table->rows); clipper.Step();) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; row++) {
            for (int column = 0; column < columns; column++) {
                ImGui::TableNextColumn();
                if (column == 0) {
                    ImGui::PushID(row);
                    bool picked = ImGui::Selectable("##", row == table->selected,
                                                    ImGuiSelectableFlags_SpanAllColumns);
                    clicked = picked ? row : clicked;
                    ImGui::PopID();
                    ImGui::SameLine(0, 0);
                }
                table->cell(table->user, row, column, text, sizeof text);
                ImGui::TextUnformatted(text);
            }
        }
    }
    ImGui::EndTable();
    ImGui::PopStyleVar();
    ui_record(table->name);
    return clicked;
}
