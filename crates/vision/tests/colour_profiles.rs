//! A cover's picture is printed in the colours that its profile gives.
#![cfg(feature = "colour-profiles")]

use triline_vision::read_for_print;

#[test]
fn a_colour_profile_is_applied() {
    let pictures: [&[u8]; 2] = [
        include_bytes!("../../../fixtures/pictures/green-cmyk.jpg"),
        include_bytes!("../../../fixtures/pictures/green-swapped-primaries.png"),
    ];
    for bytes in pictures {
        let picture = read_for_print(bytes).unwrap();
        assert!(!picture.is_cmyk);
        let errors = picture.pixels.iter().zip([5, 170, 87]).map(|(channel, wanted)| channel.abs_diff(wanted));
        assert!(errors.max().unwrap() <= 12, "{:?}", &picture.pixels[..3]);
    }
}

#[test]
fn inks_without_a_profile_stay_inks() {
    let picture = read_for_print(&include_bytes!("../../../fixtures/pictures/green-cmyk-no-profile.jpg")[..]).unwrap();
    assert!(picture.is_cmyk);
    assert_eq!(picture.pixels[..4], [255, 0, 255, 0]);
}

#[test]
fn a_jpeg_that_is_cut_short_is_refused() {
    let whole = include_bytes!("../../../fixtures/pictures/noise.jpg");
    assert!(read_for_print(&[&whole[..], b"trailing bytes"].concat()[..]).is_ok());
    assert!(read_for_print(&whole[..whole.len() / 2]).is_err());
}
