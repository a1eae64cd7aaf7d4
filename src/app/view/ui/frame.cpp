/** Dear ImGui's context, its events and its frames. */
#include "app/view/ui/state.h"

extern "C" {
#include "app/view/window.h"
}

#include <algorithm>
#include <backends/imgui_impl_opengl3.h>
#include <cmath>
#include <xxhash.h>

ui_state ui;

bool ui_start(fw_error *error) {
    ImGui::CreateContext();
    ui = {};
    ui.layout = IM_NEW(ImGuiTextBuffer);
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.ConfigInputTextCursorBlink = false;
    io.ConfigDragClickToInputText = true;
    io.SetClipboardTextFn = [](void *, const char *text) { window_set_clipboard(text); };
    io.GetClipboardTextFn = [](void *) { return window_clipboard(); };
    // clang-format off
    const int keys[][2] = {
        {ImGuiKey_Tab, KEY_TAB}, {ImGuiKey_LeftArrow, KEY_LEFT}, {ImGuiKey_RightArrow, KEY_RIGHT},
        {ImGuiKey_UpArrow, KEY_UP}, {ImGuiKey_DownArrow, KEY_DOWN}, {ImGuiKey_Home, KEY_HOME},
        {ImGuiKey_End, KEY_END}, {ImGuiKey_Delete, KEY_DELETE}, {ImGuiKey_Enter, KEY_ENTER},
        {ImGuiKey_Backspace, KEY_BACKSPACE}, {ImGuiKey_Escape, KEY_ESCAPE}, {ImGuiKey_A, 'A'},
        {ImGuiKey_C, 'C'}, {ImGuiKey_V, 'V'}, {ImGuiKey_X, 'X'}, {ImGuiKey_Y, 'Y'},
        {ImGuiKey_Z, 'Z'}};
    // clang-format on
    for (const auto &key : keys) {
        io.KeyMap[key[0]] = key[1];
    }
    if (!ImGui_ImplOpenGL3_Init("#version 330 core")) {
        fw_error_set(error, FW_ERROR_SYSTEM, "the panel cannot load OpenGL; install libgl1");
        return false;
    }
    return true;
}

void ui_stop(void) {
    if (ImGui::GetCurrentContext()) {
        if (ImGui::GetIO().BackendRendererUserData) {
            ImGui_ImplOpenGL3_Shutdown();
        }
        IM_DELETE(ui.layout);
        ImGui::DestroyContext();
    }
}

void ui_feed(const event *input) {
    ImGuiIO &io = ImGui::GetIO();
    io.KeyShift = input->shift;
    io.KeyCtrl = input->control;
    io.KeyAlt = input->alt;
    if (input->type <= EVENT_SCROLL) {
        io.MousePos = point(input->at);
    }
    if (input->type == EVENT_LEAVE && !ImGui::IsAnyMouseDown()) {
        io.MousePos = {-FLT_MAX, -FLT_MAX};
    } else if (input->type == EVENT_PRESS || input->type == EVENT_RELEASE) {
        io.MouseDown[input->button] = input->type == EVENT_PRESS;
    } else if (input->type == EVENT_SCROLL) {
        io.MouseWheelH += static_cast<float>(input->by[0]);
        io.MouseWheel += static_cast<float>(input->by[1]);
    } else if (input->type == EVENT_KEY_DOWN || input->type == EVENT_KEY_UP) {
        io.KeysDown[input->key] = input->type == EVENT_KEY_DOWN && io.WantTextInput;
    } else if (input->type == EVENT_TEXT) {
        io.AddInputCharacter(input->character);
    }
}

void ui_begin_frame(const int size[2], double scale) {
    if (static_cast<float>(scale) != ui.scale) {
        ui_set_scale(static_cast<float>(scale));
    }
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(size[0]), static_cast<float>(size[1])};
    double now = fw_seconds_now().wall;
    // A stall of the program must not look like a key that was held.
    double longest = io.WantTextInput ? 0.05 : 1;
    io.DeltaTime = static_cast<float>(std::clamp(now - ui.last_frame_seconds, 1e-5, longest));
    ui.last_frame_seconds = now;
    ui.layout->clear();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
}

uint64_t ui_end_frame(void) {
    ImGui::Render();
    const ImDrawData *data = ImGui::GetDrawData();
    uint64_t hash = 0;
    for (int i = 0; i < data->CmdListsCount; i++) {
        const ImVector<ImDrawVert> &vertices = data->CmdLists[i]->VtxBuffer;
        hash = XXH3_64bits_withSeed(vertices.Data, static_cast<size_t>(vertices.size_in_bytes()),
                                    hash);
    }
    return hash;
}

void ui_draw(void) {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool ui_wants_pointer(void) {
    return ImGui::GetIO().WantCaptureMouse;
}

bool ui_wants_keys(void) {
    return ImGui::GetIO().WantTextInput;
}

bool ui_is_repeating(void) {
    const bool *down = ImGui::GetIO().KeysDown;
    return std::find(down, down + KEY_COUNT, true) != down + KEY_COUNT;
}

bool ui_is_editing(void) {
    return ImGui::IsAnyItemActive();
}

bool ui_close_popups(void) {
    bool open = !ImGui::GetCurrentContext()->OpenPopupStack.empty();
    ImGui::ClosePopupsOverWindow(nullptr, false);
    return open;
}

void ui_record(const char *label) {
    if (ImGui::IsItemVisible()) {
        ImVec2 at = ImGui::GetItemRectMin();
        ImVec2 size = ImGui::GetItemRectSize();
        ui.layout->appendf("widget %.0f %.0f %.0f %.0f %s\n", at.x, at.y, size.x, size.y,
                           label + (*label == '#'));
    }
}

const char *ui_layout(void) {
    return ui.layout->c_str();
}

double ui_points(double points) {
    return std::round(points * ui.scale);
}
