// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Treasury buyback. The bid rises from a floor to a cap over ten days; any holder may sell into it
// and may gain over the market. The treasury spends its ether and the tokens are burned on purpose.
contract AscendingBuybackBurn {
    address public constant BURN = 0x000000000000000000000000000000000000dEaD;
    uint256 public constant DURATION = 10 days;
    IERC20 public immutable token;
    address public immutable treasury;
    uint256 public immutable floorBid;
    uint256 public immutable capBid;
    uint256 public immutable start;
    uint256 public burned;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 token_, uint128 floor_, uint128 cap_) payable {
        require(floor_ > 0 && cap_ >= floor_ && msg.value > 0, "bad terms");
        token = token_;
        treasury = msg.sender;
        floorBid = floor_;
        capBid = cap_;
        start = block.timestamp;
    }

    // Wei per 1e18 token units.
    function currentBid() public view returns (uint256) {
        uint256 elapsed = block.timestamp - start;
        require(elapsed < DURATION, "ended");
        return floorBid + (capBid - floorBid) * elapsed / DURATION;
    }

    function sell(uint256 amount, uint256 minOut) external nonReentrant {
        uint256 out = amount * currentBid() / 1e18;
        require(out > 0 && out >= minOut && out <= address(this).balance, "cannot fill");
        burned += amount;
        _pull(token, amount);
        _push(token, BURN, amount);
        (bool ok, ) = msg.sender.call{value: out}("");
        require(ok, "send failed");
    }

    function recover(address payable to) external nonReentrant {
        require(msg.sender == treasury && to != address(0), "not allowed");
        require(block.timestamp >= start + DURATION, "running");
        (bool ok, ) = to.call{value: address(this).balance}("");
        require(ok, "send failed");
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
