// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Two-party contract for difference on a fuel index. The side the index moves against loses to the
// other, up to its whole margin. If the agreed publisher is silent, both margins are returned.
contract CappedFuelPriceSwap {
    struct Deal { address long; address short; uint256 margin; uint256 strike; uint256 fixing; uint256 acceptBy; }

    IERC20 public immutable token;
    address public immutable publisher;
    uint256 public count;
    mapping(uint256 => Deal) public deals;
    mapping(uint256 => uint256) public indexAt;
    mapping(address => uint256) public credit;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 token_, address publisher_) {
        require(publisher_ != address(0), "no publisher");
        token = token_;
        publisher = publisher_;
    }

    function propose(uint128 margin, uint96 strike, uint32 day) external nonReentrant returns (uint256 id) {
        uint256 fixing = uint256(day) * 1 days;
        require(margin > 0 && strike > 0, "bad terms");
        require(fixing >= block.timestamp + 7 days && fixing <= block.timestamp + 730 days, "bad date");
        id = ++count;
        deals[id] = Deal(msg.sender, address(0), margin, strike, fixing, block.timestamp + 1 days);
        _pull(token, margin);
    }

    function accept(uint256 id) external nonReentrant {
        Deal storage d = deals[id];
        require(d.short == address(0) && block.timestamp < d.acceptBy, "not open");
        d.short = msg.sender;
        _pull(token, d.margin);
    }

    function cancel(uint256 id) external nonReentrant {
        Deal memory d = deals[id];
        require(msg.sender == d.long && d.short == address(0), "cannot cancel");
        delete deals[id];
        credit[msg.sender] += d.margin;
    }

    function publish(uint256 fixing, uint96 value) external {
        require(msg.sender == publisher && indexAt[fixing] == 0 && value > 0, "cannot publish");
        require(block.timestamp >= fixing && block.timestamp < fixing + 7 days, "outside window");
        indexAt[fixing] = value;
    }

    function settle(uint256 id) external nonReentrant {
        Deal memory d = deals[id];
        require(d.short != address(0), "no deal");
        uint256 value = indexAt[d.fixing];
        if (value == 0) {
            require(block.timestamp >= d.fixing + 7 days, "awaiting index");
            value = d.strike;
        }
        delete deals[id];
        uint256 toLong = d.margin * value / d.strike;
        if (toLong > 2 * d.margin) toLong = 2 * d.margin;
        credit[d.long] += toLong;
        credit[d.short] += 2 * d.margin - toLong;
    }

    function withdraw() external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        _push(token, msg.sender, amount);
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
