// SPDX-License-Identifier: MIT
// Senior and junior investors fund one named borrower, whose credit risk they knowingly take.
// Repayments go to seniors first, up to 105%. Juniors take the first loss and keep any excess.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract FirstLossTrancheNote {
    IERC20 public immutable token;
    address public immutable borrower;
    uint256 public immutable fundingEnd;
    uint256[2] public size; // 0 senior, 1 junior
    uint256[2] public raised;
    uint256 public repaid;
    bool public drawn;
    mapping(address => uint256[2]) public invested;
    mapping(address => uint256[2]) public taken;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 t, address b, uint256 senior, uint256 junior) {
        require(b != address(0) && senior > 0 && junior > 0, "bad note");
        token = t; borrower = b; size = [senior, junior];
        fundingEnd = block.timestamp + 14 days;
    }

    function invest(uint256 tranche, uint256 amount) external lock {
        require(block.timestamp < fundingEnd && raised[tranche] < size[tranche], "closed");
        uint256 room = size[tranche] - raised[tranche];
        if (amount > room) amount = room;
        raised[tranche] += amount;
        invested[msg.sender][tranche] += amount;
        _pull(token, amount);
    }

    function draw() external lock {
        require(msg.sender == borrower && !drawn && block.timestamp < fundingEnd + 7 days, "cannot draw");
        require(raised[0] == size[0] && raised[1] == size[1], "not filled");
        drawn = true;
        _push(token, borrower, size[0] + size[1]);
    }

    function repay(uint256 amount) external lock {
        require(drawn && msg.sender == borrower, "cannot repay");
        repaid += amount;
        _pull(token, amount);
    }

    function collect(uint256 tranche) external lock {
        uint256 due = invested[msg.sender][tranche];
        if (drawn) {
            uint256 senior = size[0] * 105 / 100;
            if (senior > repaid) senior = repaid;
            due = due * (tranche == 0 ? senior : repaid - senior) / size[tranche];
        } else {
            require(block.timestamp >= fundingEnd + 7 days, "funding");
        }
        uint256 out = due - taken[msg.sender][tranche];
        taken[msg.sender][tranche] = due;
        _push(token, msg.sender, out);
    }

    // Only plain, non-rebasing tokens are supported; short deliveries are rejected.
    function _pull(IERC20 t, uint256 amount) private {
        uint256 held = t.balanceOf(address(this));
        _call(t, abi.encodeCall(IERC20.transferFrom, (msg.sender, address(this), amount)));
        require(t.balanceOf(address(this)) == held + amount, "short delivery");
    }

    function _push(IERC20 t, address to, uint256 amount) private {
        if (amount > 0) _call(t, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 t, bytes memory data) private {
        (bool ok, bytes memory ret) = address(t).call(data);
        require(ok && (ret.length == 0 ? address(t).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}
