# Installs for one user, so it needs no administrator. package.sh defines VERSION, STAGE, BUILD and OUTPUT.
Target amd64-unicode
Name "Sandtable"
OutFile "${OUTPUT}"
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Sandtable"
!define CLASSES "Software\Classes"
!define VERB "${CLASSES}\SystemFileAssociations\.json\shell\Sandtable"
!define OURS 'System.FileName:~>".battle.json" OR System.FileName:~>".army.json"'
!define OPEN '"$INSTDIR\sandtable.exe" "%1"'

# Not $LOCALAPPDATA\Sandtable, which holds the user's armies, rulesets and autosaves.
InstallDir "$LOCALAPPDATA\Programs\Sandtable"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!include MUI2.nsh
!define MUI_ICON "${BUILD}/sandtable.ico"
!define MUI_UNICON "${BUILD}/sandtable.ico"
!define MUI_FINISHPAGE_RUN "$INSTDIR\sandtable.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Sandtable will be removed. Your battles, armies, rulesets and settings will stay."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro announce_file_types
  System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'
!macroend

# Windows will not let a running program's file be written.
!macro wait_until_closed
  ${While} ${FileExists} "$INSTDIR\sandtable.exe"
    ClearErrors
    FileOpen $0 "$INSTDIR\sandtable.exe" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL "Sandtable is running. Save your battle, close it, and try again." /SD IDCANCEL IDRETRY +2
    Abort
  ${EndWhile}
!macroend

Section
  !insertmacro wait_until_closed
  SetOutPath "$INSTDIR"
  File /r "${STAGE}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Sandtable.lnk" "$INSTDIR\sandtable.exe"

  # Windows goes by a file's last ending, and other JSON files are not ours to claim. So Sandtable is offered under
  # "Open with", and has a command of its own on battles and armies.
  WriteRegStr HKCU "${CLASSES}\Sandtable.File" "" "Sandtable battle or army"
  WriteRegStr HKCU "${CLASSES}\Sandtable.File\DefaultIcon" "" "$INSTDIR\sandtable.exe,0"
  WriteRegStr HKCU "${CLASSES}\Sandtable.File\shell\open\command" "" '${OPEN}'
  WriteRegStr HKCU "${CLASSES}\.json\OpenWithProgids" "Sandtable.File" ""
  WriteRegStr HKCU "${VERB}" "" "Open in Sandtable"
  WriteRegStr HKCU "${VERB}" Icon "$INSTDIR\sandtable.exe,0"
  WriteRegStr HKCU "${VERB}" AppliesTo '${OURS}'
  WriteRegStr HKCU "${VERB}" DefaultAppliesTo '${OURS}'
  WriteRegStr HKCU "${VERB}\command" "" '${OPEN}'
  !insertmacro announce_file_types

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Sandtable"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\sandtable.exe,0"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro wait_until_closed
  !include "${BUILD}/installed.nsh"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Sandtable.lnk"

  DeleteRegKey HKCU "${CLASSES}\Sandtable.File"
  DeleteRegValue HKCU "${CLASSES}\.json\OpenWithProgids" "Sandtable.File"
  DeleteRegKey HKCU "${VERB}"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  !insertmacro announce_file_types
SectionEnd
