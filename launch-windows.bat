@echo off
rem Double-click to start. It finds a Python, and scripts\launch.py does the rest.
rem The Chinese below is UTF-8, and cmd reads it rightly only after this line.
chcp 65001 >nul
setlocal
if not exist "%~dp0scripts\launch.py" goto zipped
pushd "%~dp0"

rem With no Python, "python" is a stub that offers the Microsoft Store. Given arguments, it only fails.
set "FOUND="
set "OLD="
call :try py -3
call :try python
call :try python3
if defined FOUND goto launch
if defined OLD goto old
echo 这台电脑上没有 Python。 This computer has no Python.
goto advise

:old
echo 这台电脑上的 Python 太旧了。 This computer's Python is too old.

:advise
echo 请安装 Python 3.11 或更新的版本，再双击这个文件。 Install Python 3.11 or newer, and double-click this file again:
echo https://www.python.org/downloads/
goto stop

:zipped
echo 请先解压整个文件夹，再双击里面的这个文件。 Unzip the whole folder first, and double-click this file there.
goto stop

:launch
cmd /c %FOUND% scripts\launch.py %*
if "%errorlevel%"=="0" exit /b 0

:stop
echo 按任意键关闭。 Press any key to close.
pause >nul
exit /b 1

rem A Python may itself be a batch file, as pyenv's is, and only a cmd of its own comes back from one.
:try
if defined FOUND exit /b
cmd /c %* -c "import sys; sys.exit(41 if sys.hexversion in range(0x30b0000) else 42)" >nul 2>&1
if "%errorlevel%"=="42" set "FOUND=%*"
if "%errorlevel%"=="41" set "OLD=1"
exit /b
