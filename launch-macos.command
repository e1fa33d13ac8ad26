#!/bin/bash
# Double-click to start. It finds a Python, and scripts/launch.py does the rest.
cd "$(dirname "$0")" || exit 1

stop() {
    [ $# -gt 0 ] && printf '%s\n' "$@"
    read -r -p "按回车键关闭。 Press Return to close. "
    exit 1
}

[ -f scripts/launch.py ] ||
    stop "请把这个文件留在解压出来的文件夹里。" "Keep this file in the folder that it was unzipped with."

found="" old=""
while IFS= read -r python; do
    # Without Apple's developer tools, this one only opens a window that offers them, with Python 3.9.
    if [ "$python" = /usr/bin/python3 ] && command -v xcode-select >/dev/null; then
        xcode-select -p >/dev/null 2>&1 || continue
    fi
    version=$("$python" --version 2>/dev/null </dev/null) || continue
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' </dev/null; then
        found=$python
        break
    fi
    old=$version
done < <(type -ap python3 python3.14 python3.13 python3.12 python3.11)

advice=("请到 https://www.python.org/downloads/ 安装 Python 3.11 或更新的版本，再双击这个文件。"
    "Install Python 3.11 or newer from https://www.python.org/downloads/ and double-click this file again.")
if [ -n "$found" ]; then
    "$found" scripts/launch.py "$@" || stop
elif [ -n "$old" ]; then
    stop "这台电脑上的 ${old} 太旧了。" "This computer's ${old} is too old." "${advice[@]}"
else
    stop "这台电脑上没有 Python。" "This computer has no Python." "${advice[@]}"
fi
