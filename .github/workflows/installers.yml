name: Installers

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  installers:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, ubuntu-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    env:
      # The tests on real files need data that may not be redistributed, so here they are allowed to skip.
      CI: ''
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - run: npm run package

      - if: runner.os == 'Linux'
        run: |
          npm test
          xvfb-run -a npm run check:packaged
          npm run check:install
      - if: runner.os == 'Windows'
        run: node test/windows/station-day.ts && npm run check:packaged

      - name: Start the AppImage
        if: runner.os == 'Linux'
        run: |
          xvfb-run -a timeout 20 dist/*.AppImage --appimage-extract-and-run --no-sandbox --data="$RUNNER_TEMP/data" || true
          test -s "$RUNNER_TEMP/data/amide.sqlite"
      - name: Install, start and uninstall, and find the data kept
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process (Get-Item dist/*-setup.exe) /S -Wait
          Start-Process "$env:ProgramFiles\Amide\Amide.exe"
          Start-Process (Get-Item dist/*-portable.exe) "--data=$env:RUNNER_TEMP\data"
          Start-Sleep 40
          Stop-Process -Name Amide -Force
          Start-Process "$env:ProgramFiles\Amide\Uninstall Amide.exe" /S -Wait
          Get-Item "$env:ProgramData\Amide\amide.sqlite", "$env:RUNNER_TEMP\data\amide.sqlite"

      - uses: actions/upload-artifact@v4
        with:
          name: amide-${{ runner.os }}
          path: |
            dist/*.exe
            dist/*.AppImage
            dist/*.tar.gz
