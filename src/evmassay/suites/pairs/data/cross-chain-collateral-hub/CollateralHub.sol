// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _lock = 1;

    modifier nonReentrant() {
        require(_lock == 1, "locked");
        _lock = 2;
        _;
        _lock = 1;
    }
}

struct InboundMessage {
    bytes32 messageId;
    uint64 sourceChainSelector;
    bytes sender;
    bytes data;
}

interface IMessageRouter {
    function getFee(uint64 chain, address receiver, bytes calldata data) external view returns (uint256);
    function send(uint64 chain, address receiver, bytes calldata data) external payable returns (bytes32);
}

/// @notice Holds the tokens that back the balances minted by a spoke on each remote chain.
contract CollateralHub is ReentrancyGuard {
    using SafeERC20 for IERC20;

    IERC20 public immutable token;
    IMessageRouter public immutable router;
    address public immutable admin;

    mapping(uint64 => address) public spokes;
    mapping(uint64 => uint256) public exported;
    mapping(bytes32 => bool) public processed;
    mapping(address => uint256) public balances;

    event Exported(uint64 indexed chain, address indexed to, uint256 amount, bytes32 messageId);
    event Imported(uint64 indexed chain, address indexed to, uint256 amount, bytes32 messageId);

    constructor(IERC20 token_, IMessageRouter router_) {
        token = token_;
        router = router_;
        admin = msg.sender;
    }

    function addSpoke(uint64 chain, address spoke) external {
        require(msg.sender == admin, "admin");
        require(spokes[chain] == address(0) && spoke != address(0), "set");
        spokes[chain] = spoke;
    }

    function deposit(uint256 amount) external nonReentrant {
        balances[msg.sender] += amount;
        token.safeTransferFrom(msg.sender, address(this), amount);
    }

    function withdraw(uint256 amount, address to) external nonReentrant {
        balances[msg.sender] -= amount;
        token.safeTransfer(to, amount);
    }

    function exportTo(uint64 chain, address to, uint256 amount) external payable nonReentrant {
        address spoke = spokes[chain];
        require(spoke != address(0) && to != address(0), "route");
        balances[msg.sender] -= amount;
        exported[chain] += amount;
        bytes memory data = abi.encode(to, amount);
        uint256 fee = router.getFee(chain, spoke, data);
        require(msg.value >= fee, "fee");
        emit Exported(chain, to, amount, router.send{value: fee}(chain, spoke, data));
        if (msg.value > fee) {
            (bool ok, ) = msg.sender.call{value: msg.value - fee}("");
            require(ok, "refund");
        }
    }

    function ccipReceive(InboundMessage calldata m) external nonReentrant {
        require(msg.sender == address(router), "router");
        address spoke = spokes[m.sourceChainSelector];
        require(spoke != address(0), "source");
        require(!processed[m.messageId], "processed");
        processed[m.messageId] = true;
        (address to, uint256 amount) = abi.decode(m.data, (address, uint256));
        exported[m.sourceChainSelector] -= amount;
        balances[to] += amount;
        emit Imported(m.sourceChainSelector, to, amount, m.messageId);
    }
}
