// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Token custody with a sliding exit toll: 3% on day one, falling to nothing after 90 days.
// Impatient depositors lose the toll to a community fund. Each deposit has its own clock.
contract ExitTollCustody {
    struct Lot { address owner; uint256 amount; uint256 since; }

    uint256 public constant WINDOW = 90 days;
    IERC20 public immutable token;
    address public immutable communityFund;
    Lot[] public lots;
    mapping(address => uint256) public credit;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 token_, address fund_) {
        require(fund_ != address(0), "no fund");
        token = token_;
        communityFund = fund_;
    }

    function deposit(uint128 amount) external nonReentrant returns (uint256 id) {
        require(amount > 0, "zero");
        id = lots.length;
        lots.push(Lot(msg.sender, amount, block.timestamp));
        _pull(token, amount);
    }

    function toll(uint256 id, uint256 amount) public view returns (uint256) {
        uint256 age = block.timestamp - lots[id].since;
        if (age >= WINDOW) return 0;
        return (amount * 3 * (WINDOW - age) + 100 * WINDOW - 1) / (100 * WINDOW);
    }

    function exit(uint256 id, uint256 amount, uint256 maxToll) external nonReentrant {
        Lot storage lot = lots[id];
        require(msg.sender == lot.owner && amount <= lot.amount, "cannot exit");
        uint256 fee = toll(id, amount);
        require(fee <= maxToll, "toll too high");
        lot.amount -= amount;
        credit[communityFund] += fee;
        _push(token, msg.sender, amount - fee);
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
