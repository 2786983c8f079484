// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeToken {
    function push(IERC20 token, address to, uint256 amount) internal {
        if (amount != 0) _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        uint256 held = token.balanceOf(address(this));
        if (amount != 0) _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length != 0 : abi.decode(ret, (bool))), "token call");
    }
}

/// @notice Governance token locks that share protocol fees, streamed over a week, by locked amount.
contract FeeLocker {
    using SafeToken for IERC20;

    struct Lock { address owner; uint256 end; uint256 amount; uint256 index; uint256 accrued; }

    uint256 private constant SCALE = 1e36;
    IERC20 public immutable gov;
    IERC20 public immutable feeToken;
    address public immutable distributor;
    uint256 public totalLocked;
    uint256 public feeIndex;
    uint256 public unstreamed;
    uint256 public lastDrip;
    uint256 public streamEnd;
    uint256 public lockCount;
    mapping(uint256 => Lock) public locks;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 gov_, IERC20 feeToken_, address distributor_) {
        gov = gov_;
        feeToken = feeToken_;
        distributor = distributor_;
    }

    function notify(uint256 amount) external nonReentrant {
        require(msg.sender == distributor, "not distributor");
        _drip();
        unstreamed += amount;
        streamEnd = block.timestamp + 1 weeks;
        feeToken.pull(msg.sender, amount);
    }

    function create(uint256 amount, uint256 duration) external nonReentrant returns (uint256 id) {
        require(amount >= 1e18 && duration >= 4 weeks && duration <= 208 weeks, "terms");
        _drip();
        id = ++lockCount;
        locks[id] = Lock(msg.sender, block.timestamp + duration, amount, feeIndex, 0);
        totalLocked += amount;
        gov.pull(msg.sender, amount);
    }

    function merge(uint256 fromId, uint256 toId) external nonReentrant {
        require(fromId != toId, "same lock");
        Lock storage src = _checkpoint(fromId);
        Lock storage dst = _checkpoint(toId);
        dst.amount += src.amount;
        if (src.end > dst.end) dst.end = src.end;
        delete locks[fromId];
    }

    function claim(uint256 id) external nonReentrant {
        Lock storage l = _checkpoint(id);
        uint256 amount = l.accrued;
        l.accrued = 0;
        feeToken.push(msg.sender, amount);
    }

    /// @notice Returns the principal. Fees stay claimable under the same id.
    function unlock(uint256 id) external nonReentrant {
        Lock storage l = _checkpoint(id);
        require(block.timestamp >= l.end, "locked");
        uint256 amount = l.amount;
        l.amount = 0;
        totalLocked -= amount;
        gov.push(msg.sender, amount);
    }

    function votingPower(uint256 id) external view returns (uint256) {
        Lock storage l = locks[id];
        return l.end > block.timestamp ? l.amount * (l.end - block.timestamp) / 208 weeks : 0;
    }

    function _checkpoint(uint256 id) private returns (Lock storage l) {
        l = locks[id];
        require(l.owner == msg.sender, "not owner");
        _drip();
        l.accrued += l.amount * (feeIndex - l.index) / SCALE;
        l.index = feeIndex;
    }

    function _drip() private {
        if (totalLocked != 0 && lastDrip < streamEnd) {
            uint256 until = block.timestamp < streamEnd ? block.timestamp : streamEnd;
            uint256 amount = unstreamed * (until - lastDrip) / (streamEnd - lastDrip);
            unstreamed -= amount;
            feeIndex += amount * SCALE / totalLocked;
        }
        lastDrip = block.timestamp;
    }
}
