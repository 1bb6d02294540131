#!/bin/sh
# Installs ACKS Desktop for this user, under ~/.local or $PREFIX. With --remove, takes it away again.
# Campaigns, backups and preferences are never touched.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
prefix=${PREFIX:-$HOME/.local}
app=$prefix/lib/acks-desktop
entry=$prefix/share/applications/acks-desktop.desktop
type=$prefix/share/mime/packages/acks-desktop.xml
icon=$prefix/share/icons/hicolor/scalable/apps/acks-desktop.svg

if [ "${1:-}" = --remove ]; then
  rm -rf "$app" "$prefix/bin/acks" "$prefix/bin/acks-desktop" "$entry" "$type" "$icon"
else
  mkdir -p "$prefix/bin" "$prefix/lib" "${entry%/*}" "${type%/*}" "${icon%/*}"
  if [ "$here" != "$app" ]; then
    rm -rf "$app"
    cp -a "$here" "$app"
  fi
  ln -sf "$app/acks" "$app/acks-desktop" "$prefix/bin/"
  { grep -v '^Exec=' "$app/acks-desktop.desktop"; printf 'Exec="%s" %%f\n' "$app/acks-desktop"; } >"$entry"
  cp "$app/acks-desktop.xml" "$type"
  cp "$app/acks-desktop.svg" "$icon"
  echo "Installed in $app. ACKS Desktop is in the applications menu, and acks is in $prefix/bin."
fi
update-mime-database "$prefix/share/mime" >/dev/null 2>&1 || true
update-desktop-database "$prefix/share/applications" >/dev/null 2>&1 || true
