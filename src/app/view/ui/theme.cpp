/** The interface's fonts and style. */
#include "app/view/ui/state.h"

#include <backends/imgui_impl_opengl3.h>
#include <cmath>
#include <cstdio>
#include <initializer_list>
#include <unistd.h>

namespace {

/** The first of the faces that is installed, or Dear ImGui's own. */
ImFont *add_font(std::initializer_list<const char *> faces, float points) {
    static const ImWchar ranges[] = {0x20, 0x17f, 0x391, 0x45f, 0x2013, 0x2026, 0};
    ImFontConfig config;
    config.SizePixels = std::round(points * ui.scale);
    config.OversampleH = ui.scale < 2 ? 2 : 1;
    config.RasterizerMultiply = 1.15F;
    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    for (const char *face : faces) {
        for (const char *folder : {"opentype/inter", "truetype/dejavu", "inter", "TTF",
                                   "rsms-inter-fonts", "dejavu-sans-fonts"}) {
            char path[128];
            std::snprintf(path, sizeof path, "/usr/share/fonts/%s/%s", folder, face);
            if (access(path, R_OK) == 0) {
                return atlas->AddFontFromFileTTF(path, config.SizePixels, &config, ranges);
            }
        }
    }
    return atlas->AddFontDefault(&config);
}

void set_style() {
    ImGuiStyle &style = ImGui::GetStyle() = ImGuiStyle();
    style.WindowPadding = {12, 10};
    style.FramePadding = {7, 3};
    style.ItemSpacing = {6, 5};
    style.ItemInnerSpacing = {3, 3};
    style.WindowRounding = 7;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.ScrollbarSize = 9;
    style.GrabMinSize = 2;
    style.WindowMinSize = {8, 8};
    style.ScaleAllSizes(ui.scale);
    const auto paint = [&style](uint32_t rgba, std::initializer_list<ImGuiCol> parts) {
        for (ImGuiCol part : parts) {
            style.Colors[part] = ImColor(packed(rgba));
        }
    };
    paint(text_colour, {ImGuiCol_Text, ImGuiCol_CheckMark});
    paint(quiet_colour, {ImGuiCol_TextDisabled});
    paint(card_colour, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    paint(edge_colour, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight});
    paint(well_colour, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_TableHeaderBg});
    paint(hover_colour, {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered});
    paint(pressed_colour, {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive,
                           ImGuiCol_ScrollbarGrab});
    paint(bar_colour, {ImGuiCol_Header, ImGuiCol_TextSelectedBg});
    paint(accent_colour, {ImGuiCol_PlotHistogram});
    paint(0, {ImGuiCol_ScrollbarBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
}

} // namespace

void ui_set_scale(float scale) {
    ui.scale = scale;
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
    ImGui::GetIO().Fonts->Clear();
    add_font({"Inter-Regular.otf", "DejaVuSans.ttf"}, 15);
    ui.bold = add_font({"Inter-SemiBold.otf", "DejaVuSans-Bold.ttf"}, 15);
    ui.code = add_font({"DejaVuSansMono.ttf"}, 14);
    set_style();
}
