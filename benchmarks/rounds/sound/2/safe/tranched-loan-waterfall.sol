// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// One unsecured loan to a named borrower, in two tranches. Seniors gain 5% and are repaid first.
// Juniors take the first loss on a default on purpose, and gain all that is left otherwise.
contract TranchedLoanWaterfall {
    IERC20 public immutable token;
    address public immutable borrower;
    uint256 public immutable size; // of each tranche
    uint256 public immutable drawBy;
    uint256 public repaid;
    bool public drawn;
    mapping(bool => uint256) public subscribed;
    mapping(address => mapping(bool => uint256)) public holding;
    mapping(address => mapping(bool => uint256)) public received;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 token_, address borrower_, uint112 size_) {
        require(borrower_ != address(0) && size_ >= 100, "bad loan");
        token = token_;
        borrower = borrower_;
        size = size_;
        drawBy = block.timestamp + 30 days;
    }

    function subscribe(bool senior, uint256 amount) external nonReentrant {
        require(!drawn && block.timestamp < drawBy, "closed");
        uint256 room = size - subscribed[senior];
        if (amount > room) amount = room;
        require(amount > 0, "full");
        subscribed[senior] += amount;
        holding[msg.sender][senior] += amount;
        _pull(token, amount);
    }

    function draw() external nonReentrant {
        require(msg.sender == borrower && !drawn && block.timestamp < drawBy, "cannot draw");
        require(subscribed[true] == size && subscribed[false] == size, "not filled");
        drawn = true;
        _push(token, borrower, 2 * size);
    }

    function repay(uint256 amount) external nonReentrant {
        require(msg.sender == borrower && drawn, "cannot repay");
        require(repaid + amount <= size * 224 / 100, "more than owed");
        repaid += amount;
        _pull(token, amount);
    }

    function collect(bool senior) external nonReentrant {
        uint256 total = holding[msg.sender][senior];
        if (drawn) {
            uint256 seniorPart = size * 105 / 100;
            if (seniorPart > repaid) seniorPart = repaid;
            total = total * (senior ? seniorPart : repaid - seniorPart) / size;
        } else {
            require(block.timestamp >= drawBy, "still raising");
        }
        uint256 out = total - received[msg.sender][senior];
        received[msg.sender][senior] = total;
        _push(token, msg.sender, out);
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
