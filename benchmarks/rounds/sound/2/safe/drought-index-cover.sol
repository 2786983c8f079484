// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Parametric drought cover, fully collateralised. Farmers lose the premium in a wet season;
// in a dry one they gain ten times the premium from the underwriter. No report refunds premiums.
contract DroughtIndexCover {
    enum Season { Unknown, Wet, Dry }

    IERC20 public immutable token;
    address public immutable underwriter;
    address public immutable station;
    uint256 public immutable salesEnd;
    uint256 public immutable seasonEnd;
    uint256 public capital;
    uint256 public premiums;
    Season public season;
    bool public underwriterPaid;
    mapping(address => uint256) public premiumOf;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 token_, address station_) {
        require(station_ != address(0) && station_ != msg.sender, "bad station");
        token = token_;
        underwriter = msg.sender;
        station = station_;
        salesEnd = block.timestamp + 14 days;
        seasonEnd = block.timestamp + 150 days;
    }

    function capitalise(uint256 amount) external nonReentrant {
        require(msg.sender == underwriter && block.timestamp < salesEnd, "cannot add");
        capital += amount;
        _pull(token, amount);
    }

    function insure(uint256 premium) external nonReentrant {
        require(block.timestamp < salesEnd && (premiums + premium) * 9 <= capital, "no capacity");
        premiums += premium;
        premiumOf[msg.sender] += premium;
        _pull(token, premium);
    }

    function report(uint256 rainfallMm) external {
        require(msg.sender == station && season == Season.Unknown, "cannot report");
        require(block.timestamp >= seasonEnd && block.timestamp < seasonEnd + 30 days, "outside window");
        season = rainfallMm < 120 ? Season.Dry : Season.Wet;
    }

    function multiple() public view returns (uint256) {
        if (season != Season.Unknown) return season == Season.Dry ? 10 : 0;
        require(block.timestamp >= seasonEnd + 30 days, "undecided");
        return 1;
    }

    function claim() external nonReentrant {
        uint256 out = premiumOf[msg.sender] * multiple();
        premiumOf[msg.sender] = 0;
        _push(token, msg.sender, out);
    }

    function closeBook() external nonReentrant {
        require(msg.sender == underwriter && !underwriterPaid, "cannot close");
        underwriterPaid = true;
        _push(token, underwriter, capital + premiums - premiums * multiple());
    }

    function _pull(IERC20 t, uint256 amount) private {
        if (amount == 0) return;
        uint256 held = t.balanceOf(address(this));
        _call(t, abi.encodeCall(IERC20.transferFrom, (msg.sender, address(this), amount)));
        require(t.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _push(IERC20 t, address to, uint256 amount) private {
        if (amount > 0) _call(t, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 t, bytes memory data) private {
        (bool ok, bytes memory ret) = address(t).call(data);
        require(ok && (ret.length == 0 ? address(t).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}
