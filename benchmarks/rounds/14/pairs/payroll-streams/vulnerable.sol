// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function decimals() external view returns (uint8);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @dev Fee-on-transfer and rebasing tokens are not supported.
library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

/// @title Linear salary streams in native currency or ERC-20 tokens
contract PayrollStreams is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Params {
        address recipient;
        address asset;
        uint128 amount;
        uint40 start;
        uint40 end;
    }

    struct Stream {
        address sender;
        Params terms;
        uint256 released;
    }

    address public constant NATIVE = address(0);

    uint256 public streamCount;
    mapping(address => bool) public supported;
    mapping(uint256 => Stream) public streams;
    mapping(address => mapping(address => uint256)) public credits;

    event Created(uint256 indexed id, address indexed sender, address indexed recipient);
    event Cancelled(uint256 indexed id, uint256 refunded);

    constructor(address[] memory assets) {
        supported[NATIVE] = true;
        for (uint256 i; i < assets.length; ++i) {
            supported[assets[i]] = true;
        }
    }

    function create(Params calldata p) external payable nonReentrant returns (uint256) {
        require(msg.value == (p.asset == NATIVE ? p.amount : 0), "wrong value");
        return _create(p);
    }

    function createBatch(Params[] calldata batch) external payable nonReentrant returns (uint256[] memory ids) {
        ids = new uint256[](batch.length);
        uint256 nativeAmount;
        for (uint256 i; i < batch.length; ++i) {
            if (batch[i].asset == NATIVE) nativeAmount = batch[i].amount;
            ids[i] = _create(batch[i]);
        }
        require(msg.value == nativeAmount, "wrong value");
    }

    function streamed(uint256 id) public view returns (uint256) {
        Params storage t = streams[id].terms;
        if (block.timestamp <= t.start) return 0;
        if (block.timestamp >= t.end) return t.amount;
        return uint256(t.amount) * (block.timestamp - t.start) / (t.end - t.start);
    }

    function release(uint256 id) public {
        Stream storage s = streams[id];
        uint256 amount = streamed(id) - s.released;
        s.released += amount;
        credits[s.terms.recipient][s.terms.asset] += amount;
    }

    function redirect(uint256 id, address recipient) external nonReentrant {
        require(msg.sender == streams[id].terms.recipient && recipient != address(0), "cannot redirect");
        release(id);
        streams[id].terms.recipient = recipient;
    }

    function cancel(uint256 id) external nonReentrant {
        Stream storage s = streams[id];
        require(msg.sender == s.sender, "not sender");
        release(id);
        uint256 refund = s.terms.amount - s.released;
        credits[msg.sender][s.terms.asset] += refund;
        delete streams[id];
        emit Cancelled(id, refund);
    }

    function collect(address asset, address to) external nonReentrant {
        uint256 amount = credits[msg.sender][asset];
        credits[msg.sender][asset] = 0;
        if (asset == NATIVE) {
            (bool ok,) = to.call{value: amount}("");
            require(ok, "send failed");
        } else {
            IERC20(asset).safeTransfer(to, amount);
        }
    }

    function _create(Params calldata p) private returns (uint256 id) {
        require(supported[p.asset] && p.recipient != address(0) && p.amount > 0, "bad stream");
        require(p.start >= block.timestamp && p.end > p.start, "bad schedule");
        id = ++streamCount;
        streams[id] = Stream(msg.sender, p, 0);
        if (p.asset != NATIVE) IERC20(p.asset).safeTransferFrom(msg.sender, address(this), p.amount);
        emit Created(id, msg.sender, p.recipient);
    }
}
