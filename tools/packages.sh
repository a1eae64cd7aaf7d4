# shellcheck shell=bash
# Source this, then call `install_packages GROUP...` with groups of packages.txt.
# It writes only to standard error, and leaves standard input unread.

package_list=$(dirname "${BASH_SOURCE[0]}")/packages.txt

# Prints "package purpose" once for each package of the groups.
packages_of() {
    local group rest
    while read -r group rest; do
        if [[ -n $group && " $* " == *" $group "* ]]; then
            echo "$rest"
        fi
    done <"$package_list" | sort -u -k1,1
}

has_apt() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

missing_packages() {
    local wanted installed package
    mapfile -t wanted < <(packages_of "$@" | cut -d' ' -f1)
    installed=$(dpkg-query --show --showformat='${Package}=${db:Status-Status}\n' "${wanted[@]}" \
        2>/dev/null) || true
    for package in "${wanted[@]}"; do
        if [[ $'\n'$installed$'\n' != *$'\n'$package=installed$'\n'* ]]; then
            echo "$package"
        fi
    done
}

# Runs a command, and shows what it printed only if it fails.
quietly() {
    local printed
    if ! printed=$("$@" 2>&1 </dev/null); then
        echo "$printed" >&2
        return 1
    fi
}

# Debian starts a package's services, and again at each boot. The tests start their own, so those of
# the group `long` are switched off; but only in the packages given, which were not there before.
switch_off_services() {
    local package file as_root=()
    if ((EUID != 0)); then
        as_root=(sudo)
    fi
    for package in $(packages_of long | cut -d' ' -f1); do
        if [[ " $* " != *" $package "* ]]; then
            continue
        fi
        for file in $(dpkg-query --listfiles "$package" | sed -n 's|^/etc/init\.d/||p'); do
            quietly "${as_root[@]}" update-rc.d "$file" disable || return 1
            quietly "${as_root[@]}" service "$file" stop || return 1
        done
    done
}

install_packages() {
    if ! has_apt; then
        echo "This system has no apt. Install its equivalents of these Debian packages:" >&2
        packages_of "$@" | sed 's/^/  /' >&2
        return 0
    fi
    local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300)
    mapfile -t missing < <(missing_packages "$@")
    if ((${#missing[@]} == 0)); then
        return 0
    fi
    if ((EUID != 0)); then
        apt=(sudo "${apt[@]}")
    fi
    if command -v "${apt[0]}" >/dev/null; then
        echo "Installing ${missing[*]}" >&2
        # One dead source fails the update, while the others may well have every package.
        quietly "${apt[@]}" update || true
        if quietly "${apt[@]}" install --yes --no-install-recommends "${missing[@]}"; then
            switch_off_services "${missing[@]}"
            return
        fi
    fi
    echo "Cannot install the missing packages; as root, run: apt-get install ${missing[*]}" >&2
    return 1
}
