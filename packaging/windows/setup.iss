; Inno Setup 6's recipe. packaging/build.py runs it, and gives the version.
[Setup]
AppName=ACKS Desktop
AppVersion={#Version}
DefaultDirName={autopf}\ACKS Desktop
PrivilegesRequired=lowest
ChangesAssociations=yes
DisableProgramGroupPage=yes
MinVersion=10.0.17763
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
SourceDir=..\..
LicenseFile=LICENSE
SetupIconFile=build\icons\icon.ico
OutputDir=dist
OutputBaseFilename=acks-desktop-{#Version}-setup

[InstallDelete]
; An upgrade would otherwise load libraries and migrations that an earlier release left. No campaign is kept here.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "dist\acks-desktop\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\ACKS Desktop"; Filename: "{app}\acks-desktop.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.acks"; ValueType: string; ValueData: "AcksDesktop.Campaign"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\AcksDesktop.Campaign"; ValueType: string; ValueData: "ACKS Desktop campaign"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\AcksDesktop.Campaign\DefaultIcon"; ValueType: string; ValueData: "{app}\acks-desktop.exe,0"
Root: HKA; Subkey: "Software\Classes\AcksDesktop.Campaign\shell\open\command"; ValueType: string; ValueData: """{app}\acks-desktop.exe"" ""%1"""
