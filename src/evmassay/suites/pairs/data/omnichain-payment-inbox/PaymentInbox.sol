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

interface IOFT {
    function token() external view returns (address);
    function endpoint() external view returns (address);
}

/// @notice Receives merchant payments locally or through a LayerZero OFT transfer with a compose message.
contract PaymentInbox {
    using SafeToken for IERC20;

    // nonce (8) | source eid (4) | amount (32) | source sender (32) | payload
    uint256 private constant HEADER = 76;

    address public immutable endpoint;
    address public immutable oft;
    IERC20 public immutable token;
    address public immutable support;
    mapping(address => uint256) public balanceOf;
    mapping(bytes32 => uint256) public unmatched;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    event Paid(address indexed merchant, bytes32 indexed invoice, uint256 amount);
    event Unmatched(bytes32 indexed guid, address app, bytes32 payer, uint256 amount);

    constructor(address oft_, address support_) {
        require(support_ != address(0), "support");
        oft = oft_;
        endpoint = IOFT(oft_).endpoint();
        token = IERC20(IOFT(oft_).token());
        support = support_;
    }

    function pay(address merchant, bytes32 invoice, uint256 amount) external nonReentrant {
        token.pull(msg.sender, amount);
        _credit(merchant, invoice, amount);
    }

    function lzCompose(address from, bytes32 guid, bytes calldata message, address, bytes calldata)
        external nonReentrant
    {
        require(msg.sender == endpoint, "not endpoint");
        uint256 amount = uint256(bytes32(message[12:44]));
        if (message.length == HEADER + 64) {
            (uint256 merchant, bytes32 invoice) = abi.decode(message[HEADER:], (uint256, bytes32));
            if (merchant != 0 && merchant <= type(uint160).max) {
                _credit(address(uint160(merchant)), invoice, amount);
                return;
            }
        }
        unmatched[guid] += amount;
        emit Unmatched(guid, from, bytes32(message[44:HEADER]), amount);
    }

    /// @notice Support assigns payments whose payload could not be read.
    function assign(bytes32 guid, address merchant, bytes32 invoice) external nonReentrant {
        require(msg.sender == support, "not support");
        uint256 amount = unmatched[guid];
        require(amount != 0, "nothing held");
        delete unmatched[guid];
        _credit(merchant, invoice, amount);
    }

    function withdraw(address to, uint256 amount) external nonReentrant {
        balanceOf[msg.sender] -= amount;
        token.push(to, amount);
    }

    function _credit(address merchant, bytes32 invoice, uint256 amount) private {
        require(merchant != address(0), "merchant");
        balanceOf[merchant] += amount;
        emit Paid(merchant, invoice, amount);
    }
}
