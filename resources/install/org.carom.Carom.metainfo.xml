<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.carom.Carom</id>
  <metadata_license>CC0-1.0</metadata_license>
  <name>Carom</name>
  <summary>Place 2D colliders, and see why things hit</summary>
  <description>
    <p>
      Drag shapes and see at once which overlap, touch or miss by a hair, with the test that decides it.
      Then play balls through the scene, frame by frame, forwards and backwards. Carom opens Tiled maps, and
      its command checks their colliders in a build.
    </p>
  </description>
  <launchable type="desktop-id">org.carom.Carom.desktop</launchable>
  <provides>
    <binary>carom-editor</binary>
    <binary>carom</binary>
    <mediatype>application/x-carom-scene</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
