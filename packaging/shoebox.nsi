; Installs Shoebox for one user, with no administrator. `packaging/build` defines VERSION, FILES and OUT.

Target amd64-unicode
Name "Shoebox"
OutFile "${OUT}"
RequestExecutionLevel user
ManifestDPIAware true
; The dictionary holds one whole program, so that its twin takes no room.
SetCompressor /SOLID lzma
SetCompressorDictSize 96

; The library is in another folder, which uninstalling leaves alone.
InstallDir "$LOCALAPPDATA\Programs\Shoebox"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\Shoebox"
!define CLASSES "Software\Classes"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "Shoebox"
VIAddVersionKey /LANG=0 FileDescription "Shoebox installer"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "MIT or Apache-2.0"

!include MUI2.nsh
!define MUI_ICON "shoebox.ico"
!define MUI_UNICON "shoebox.ico"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Shoebox.exe"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Japanese

!macro EachDeckEnding MACRO
  !insertmacro ${MACRO} .dek
  !insertmacro ${MACRO} .cod
  !insertmacro ${MACRO} .o8d
!macroend

; An ending that another program opens stays with it, and gets Shoebox under "Open with".
!macro Associate ENDING
  WriteRegStr HKCU "${CLASSES}\${ENDING}\OpenWithProgids" "Shoebox.Deck" ""
  ReadRegStr $0 HKCR "${ENDING}" ""
  ${If} $0 == ""
    WriteRegStr HKCU "${CLASSES}\${ENDING}" "" "Shoebox.Deck"
  ${EndIf}
!macroend

!macro Dissociate ENDING
  DeleteRegValue HKCU "${CLASSES}\${ENDING}\OpenWithProgids" "Shoebox.Deck"
  ReadRegStr $0 HKCU "${CLASSES}\${ENDING}" ""
  ${If} $0 == "Shoebox.Deck"
    DeleteRegValue HKCU "${CLASSES}\${ENDING}" ""
  ${EndIf}
!macroend

!macro AnnounceAssociations
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  SetOutPath "$INSTDIR"
  RMDir /r "$INSTDIR\doc"
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Shoebox.lnk" "$INSTDIR\Shoebox.exe"

  WriteRegStr HKCU "${UNINSTALL}" DisplayName "Shoebox"
  WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "$INSTDIR\Shoebox.exe"
  WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1

  WriteRegStr HKCU "${CLASSES}\Shoebox.Deck" "" "Deck of trading cards"
  WriteRegStr HKCU "${CLASSES}\Shoebox.Deck\DefaultIcon" "" "$INSTDIR\Shoebox.exe"
  WriteRegStr HKCU "${CLASSES}\Shoebox.Deck\shell\open\command" "" '"$INSTDIR\Shoebox.exe" open "%1"'
  !insertmacro EachDeckEnding Associate
  !insertmacro AnnounceAssociations
SectionEnd

LangString CLOSE_FIRST ${LANG_ENGLISH} "Close Shoebox, and then uninstall it."
LangString CLOSE_FIRST ${LANG_JAPANESE} "Shoebox を終了してから、アンインストールしてください。"

Section Uninstall
  ClearErrors
  Delete "$INSTDIR\Shoebox.exe"
  Delete "$INSTDIR\bin\shoebox.exe"
  ${If} ${Errors}
    MessageBox MB_ICONSTOP "$(CLOSE_FIRST)" /SD IDOK
    Abort
  ${EndIf}

  !insertmacro EachDeckEnding Dissociate
  DeleteRegKey HKCU "${CLASSES}\Shoebox.Deck"
  DeleteRegKey HKCU "${UNINSTALL}"
  !insertmacro AnnounceAssociations

  Delete "$SMPROGRAMS\Shoebox.lnk"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir /r "$INSTDIR\doc"
  RMDir "$INSTDIR\bin"
  RMDir "$INSTDIR"
SectionEnd
